// What a game's step, save and restore really cost on this machine. No result holds these figures.
#pragma once

#include "scenario/scenario.hpp"

namespace laglab {

/// In seconds.
struct FrameCost {
  double mean_step = 0;
  double slowest_step = 0;
  double save = 0;
  double restore = 0;

  /// A restore, `depth` ticks simulated again and one new tick, each as slow as the slowest and
  /// each saved.
  double worst_frame(std::size_t depth) const {
    return restore + static_cast<double>(depth + 1) * (slowest_step + save);
  }
};

/// Plays the scenario with no network and times every tick, with room for `depth` saved states.
/// Throws WorkerFailure if a plug-in fails.
FrameCost measure_frame_cost(const Scenario& scenario, std::uint64_t seed, std::size_t depth);

}  // namespace laglab
