// Finds what would desync peers, with no network: every tick is rolled back and simulated again.
#pragma once

#include "sim/simulate.hpp"

namespace laglab {

/// Each tick keeps this many states and costs this many steps.
inline constexpr std::size_t deepest_synctest = 256;

/// One copy of the game only goes forwards. After each tick a second copy, which has the scenario's
/// defects, runs the same tick, goes back `depth` ticks and runs them again. The first state in
/// which they differ ends the run as a `desync`. Gates are not applied.
RunResult synctest(const Scenario& scenario, std::uint64_t seed, std::size_t depth,
                   const Watching& watching = {});

}  // namespace laglab
