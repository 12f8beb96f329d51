// Results made by hand, for tests of what judges and reports them.
#pragma once

#include <string>
#include <vector>

#include "metrics/gate.hpp"

namespace laglab {

/// Clients c0, c1, ... have these values of `metric`, and the room has `room`.
inline RunResult sample_run(const std::string& metric, const std::vector<double>& values,
                            double room = 0) {
  const auto names = std::make_shared<const std::vector<std::string>>(1, metric);
  RunResult run{.scenario = "sample", .file = "sample.yaml", .seed = 7, .passed = true};
  run.metrics = {names, {room}};
  for (const double value : values) {
    run.clients.push_back({"c" + std::to_string(run.clients.size()), {names, {value}}});
  }
  return run;
}

}  // namespace laglab
