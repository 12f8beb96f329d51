// A client's side of one session: it makes and sends inputs, and takes snapshots.
#pragma once

#include <memory>
#include <vector>

#include "game/script.hpp"
#include "netcode/authoritative/client/input_sender.hpp"
#include "netcode/authoritative/client/lead_clock.hpp"
#include "netcode/authoritative/client/predictor.hpp"
#include "netcode/authoritative/client/snapshot_reader.hpp"

namespace laglab {

/// What a client is joined to. All of it outlives the client.
struct ClientContext {
  const RoomFormat& format;
  Sender& sender;
  Script& script;
  ClientObserver& observer;
};

class Player {
 public:
  Player(const ClientContext& context, ClientParts& parts, std::shared_ptr<const Game> game,
         const Welcome& welcome, Time now);

  void receive(const Datagram& datagram);
  Time advance(Time now);

 private:
  void take_receipts(Time arrival);
  void hold_input_until(InputNumber last);
  void reconcile(Time now);
  void press(InputNumber number);
  void send_inputs(Time now);
  void draw(Time now);

  ClientContext context_;
  const RoomFormat& format_;
  ClientParts& parts_;
  std::shared_ptr<const Game> game_;
  Welcome welcome_;
  LeadClock clock_;
  InputHistory inputs_;
  InputSender input_sender_;
  SnapshotReader snapshots_;
  Predictor predictor_;

  bool has_new_snapshot_ = false;
  bool inputs_ran_as_sent_ = true;
  std::vector<std::size_t> generator_fields_;
  std::vector<Word> server_body_;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab
