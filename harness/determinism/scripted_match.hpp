// A scenario's players with no network: each tick's inputs, chosen from the true state.
#pragma once

#include <memory>
#include <vector>

#include "cast/props.hpp"
#include "netcode/peer/eyes.hpp"
#include "netcode/peer/peer_tick.hpp"
#include "sim/timeline.hpp"

namespace laglab {

/// It heeds joins, bots, and the events that a game can see: leaving, kicks and new rounds.
class ScriptedMatch {
 public:
  explicit ScriptedMatch(const Props& props);

  Tick length() const { return scenario_.tick_rate.ticks_covering(scenario_.duration); }

  /// For `PeerTicker::step`. Call it for each tick in order, with the state before that tick.
  ConstRow choose_inputs(const World& world, Tick tick);

 private:
  struct Seat {
    std::unique_ptr<Script> player;
    /// Plays while the player does not.
    std::unique_ptr<Script> bot;
    Time joins = never;
    bool has_left = false;
  };

  /// Says whether a round restarts.
  bool apply_events(Time now);

  const Props& props_;
  const Scenario& scenario_;
  const GameSchema& schema_;
  Timeline timeline_;
  std::vector<Seat> seats_;
  std::vector<Word> inputs_;
  Eyes eyes_;
};

}  // namespace laglab
