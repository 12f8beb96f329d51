// The metrics that the program gives for one of the benchmarks' scenarios.
#pragma once

#include <string>
#include <vector>

#include "metrics/metric_values.hpp"

namespace laglab::bench {

inline std::string bench_scenario(const std::string& name) {
  return LAGLAB_SOURCE_DIR "/scenarios/bench/" + name + ".yaml";
}

/// The room's, from a command that makes one run.
MetricValues metrics_of(std::vector<std::string> arguments);

}  // namespace laglab::bench
