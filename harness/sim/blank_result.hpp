// What a result says of a run before anything has been measured.
#pragma once

#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

inline RunResult blank_result(const Scenario& scenario, std::uint64_t seed) {
  return {.scenario = scenario.name,
          .file = scenario.file,
          .seed = seed,
          .params = scenario.params,
          .settings = scenario.settings};
}

}  // namespace laglab
