// A player's endpoint under lockstep or rollback. Lockstep is a rollback window of 0.
#pragma once

#include <deque>

#include "netcode/peer/departures.hpp"
#include "netcode/peer/hands.hpp"
#include "netcode/peer/remote.hpp"
#include "netcode/peer/spectator.hpp"

namespace laglab::peer {

class Session final : public Endpoint {
 public:
  Session(PeerContext context, Script& script);

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

  /// How many ticks have run.
  Tick ticks() const { return game_.ticks(); }

  void leave();
  /// Every other player will follow.
  void drop(Slot slot) { departures_.declare(slot, false); }
  void restart_round() { hands_.restart_round(); }

 private:
  void take_hello(Remote& remote, const Datagram& datagram);
  void take_play(Remote& remote, Time arrival);
  bool start(Time now);
  void take_turn(Time now);
  void check_silences(Time now);
  void check_checksums();
  void send_play(Time now);
  void feed_spectators(Time now);
  double stretch() const;
  void notify(Remote& remote, Notice notice, int copies);
  void halt(Notice notice);

  bool stays(const Remote& remote) const { return !departures_.is_gone(remote.slot); }

  PeerContext context_;
  Slot slot_;
  InputTable inputs_;
  RewindingWorld game_;
  Hands hands_;
  Departures departures_;
  std::deque<Remote> remotes_;
  /// Null for this peer and for spectators.
  std::vector<Remote*> by_address_;
  std::deque<Feeder> feeders_;
  std::optional<TurnClock> clock_;
  /// When another player was first seen to have started.
  Time others_started_ = never;
  bool has_started_ = false;
  bool is_halted_ = false;
  /// The tick that the last turn ran or waited for.
  Tick frame_ = 0;
  Tick last_checksum_ = 0;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab::peer
