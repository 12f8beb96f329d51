// One run in virtual time: a pure function of scenario and seed.
#pragma once

#include <cstdint>
#include <functional>

#include "meters/recorder.hpp"
#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

struct Watching {
  /// How many steps the time series of `RunResult::detail` have; 0 records none.
  int detail_steps = 0;
  Recorder* recorder = nullptr;
  /// Called again and again with the simulated time since the last call.
  std::function<void(Time)> advanced;
};

/// Measures the run and applies its gates. Throws Interrupted soon after an interrupt.
RunResult simulate(const Scenario& scenario, std::uint64_t seed, const Watching& watching = {});

}  // namespace laglab
