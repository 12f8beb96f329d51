// Groups of metrics that a report shows only when a run has something to say about them.
#pragma once

#include <string_view>
#include <vector>

#include "metrics/variants.hpp"

namespace laglab {

struct LabelledMetric {
  std::string_view label;
  std::string_view metric;
};

struct MetricGroup {
  std::string_view title;
  /// The most telling first.
  std::vector<LabelledMetric> figures;
  /// The group has something to say when one of these is above 0.
  std::vector<std::string_view> signs;

  /// Whether any run shows a sign, or has a gate on one of the figures.
  bool is_notable(VariantRuns runs) const;
};

const std::vector<MetricGroup>& metric_groups();

}  // namespace laglab
