// One run in virtual time: a pure function of scenario and seed.
#pragma once

#include <cstdint>

#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

/// Measures the run and applies its gates.
RunResult simulate(const Scenario& scenario, std::uint64_t seed);

}  // namespace laglab
