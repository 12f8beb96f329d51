// Every metric's name, unit, better direction and definition.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/units.hpp"

namespace laglab {

enum class Better : std::uint8_t { lower, higher, neither };

struct Metric {
  /// In full: "prediction.error.p99".
  std::string name;
  /// The name that its definition is listed under: "prediction.error.*", or the same as `name`.
  std::string family;
  Unit unit = Unit::number;
  Better better = Better::neither;
  std::string definition;
};

/// In the order in which results list them.
const std::vector<Metric>& all_metrics();

/// Null when there is no such metric.
const Metric* find_metric(std::string_view name);

}  // namespace laglab
