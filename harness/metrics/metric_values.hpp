// The value of each metric for one client or one room.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace laglab {

/// A metric with no samples; `null` in JSON.
inline constexpr double no_samples = std::numeric_limits<double>::quiet_NaN();

struct MetricValues {
  /// Shared, so that a large study holds the names once.
  std::shared_ptr<const std::vector<std::string>> names;
  std::vector<double> values;

  double operator[](std::string_view name) const {
    if (!names) return no_samples;
    const auto found = std::find(names->begin(), names->end(), name);
    return found == names->end() ? no_samples : values[found - names->begin()];
  }
};

}  // namespace laglab
