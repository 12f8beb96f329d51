// A client's side of one connection: it makes and sends inputs, takes snapshots and draws frames.
#pragma once

#include <memory>
#include <vector>

#include "game/script.hpp"
#include "netcode/authoritative/client/input_sender.hpp"
#include "netcode/authoritative/client/interpolator.hpp"
#include "netcode/authoritative/client/lead_clock.hpp"
#include "netcode/authoritative/client/predictor.hpp"
#include "netcode/authoritative/client/snapshot_reader.hpp"
#include "netcode/authoritative/events.hpp"
#include "netcode/authoritative/handshake.hpp"

namespace laglab {

/// What a client is joined to. All of it outlives the client.
struct ClientContext {
  const RoomFormat& format;
  Sender& sender;
  Script& script;
  ClientObserver& observer;
  /// Empty draws a frame on each tick.
  std::optional<Rate> frame_rate;
};

class Player {
 public:
  /// The script goes on from `played_before`, the time since the client first joined.
  Player(const ClientContext& context, ClientParts& parts, std::shared_ptr<const Game> game,
         const Welcome& welcome, Time now, Time played_before);

  std::uint64_t salt() const { return channel_.salt(); }

  /// Says whether the datagram was of this connection.
  bool receive(const Datagram& datagram);
  Time advance(Time now);
  void say_goodbye();

 private:
  void take_snapshot(Time arrival, std::size_t bytes);
  void take_receipts(Time arrival);
  void take_turn(Time now);
  void hold_input_until(InputNumber last);
  void reconcile(Time now);
  void press(InputNumber number);
  void aim(InputNumber number);
  void send_inputs(Time now);
  void draw(Time now, double share_of_tick);

  ClientContext context_;
  const RoomFormat& format_;
  ClientParts& parts_;
  std::shared_ptr<const Game> game_;
  Welcome welcome_;
  Channel channel_;
  LeadClock clock_;
  InputHistory inputs_;
  InputSender input_sender_;
  SnapshotReader snapshots_;
  EventReader events_;
  Predictor predictor_;
  Interpolator interpolator_;

  Time played_before_;
  Time joined_;
  Time last_turn_;
  Time next_turn_;
  Time next_frame_;

  bool has_new_snapshot_ = false;
  bool inputs_ran_as_sent_ = true;
  std::vector<std::size_t> generator_fields_;
  std::vector<Word> server_body_;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab
