// Runs a scenario written in a test.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "scenario/load.hpp"
#include "sim/simulate.hpp"

namespace laglab {

inline Scenario scenario_of(const std::string& yaml, const Params& overrides = {}) {
  return build_scenario(read_scenario_text(yaml, "test.yaml"), overrides);
}

inline std::string divergence_names(const RunResult& run) {
  std::string names;
  for (const Divergence& each : run.divergences) names += (names.empty() ? "" : " ") + each.name;
  return names;
}

/// Fails the test if any check breaks.
inline RunResult run_cleanly(const std::string& yaml, const Params& overrides = {},
                             std::uint64_t seed = 1) {
  RunResult run = simulate(scenario_of(yaml, overrides), seed);
  CHECK(divergence_names(run) == "");
  return run;
}

/// Within `share` of `expected`, however small that is.
inline doctest::Approx near(double expected, double share) {
  return doctest::Approx(expected).epsilon(share).scale(0);
}

}  // namespace laglab
