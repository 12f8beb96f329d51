// How much worse than its baseline each metric may be.
#pragma once

#include <string>
#include <vector>

#include "metrics/registry.hpp"

namespace laglab {

struct MetricTolerance {
  const Metric* metric = nullptr;
  Tolerance tolerance;
};

/// Only these are checked.
using Tolerances = std::vector<MetricTolerance>;

/// The registry's, changed by each "METRIC=VALUE" or "VALUE" in turn. A user's own metric has no
/// worse direction, so it joins them only by being named. Throws InputError.
Tolerances tolerances_from(const std::vector<std::string>& settings);

}  // namespace laglab
