// How steadily one peer runs: its waits, its rollbacks and its lead over the others.
#pragma once

#include <deque>
#include <optional>

#include "endpoint/peer_observer.hpp"
#include "meters/run_state.hpp"

namespace laglab {

/// It needs no sight of the game, so it serves users' netcode too.
class PaceMeter {
 public:
  /// `party` is every peer's meter, this one included. Both outlive it.
  PaceMeter(Subject& subject, const std::deque<PaceMeter>& party)
      : subject_(subject), party_(party) {}

  void simulated() { ++work_; }
  void rolled_back(Tick depth);
  void framed(const PeerFrame& frame);
  /// Closes a wait that is still open at the end of the run.
  void finish() { end_wait(); }

  /// It has gone on without a player who had not left, so its ticks are of another game.
  bool has_split_off = false;

 private:
  void measure_advantage();
  void end_wait();

  Subject& subject_;
  RunState& run_ = subject_.run;
  PeerTally& tally_ = subject_.tally.peer;
  const std::deque<PaceMeter>& party_;

  Tick ticks_ = 0;
  Time last_tick_{};
  std::optional<Time> waiting_since_;
  /// Ticks simulated since the last frame.
  Tick work_ = 0;
};

}  // namespace laglab
