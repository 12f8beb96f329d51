#include "study/baseline_tolerances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

Tolerance changed_to(std::string_view value, const Metric& metric, Tolerance tolerance) {
  const std::string word = fold_name(value);
  if (word == "off") return {0, HUGE_VAL};
  if (value.ends_with('%')) {
    tolerance.share = parse_quantity(value, Unit::share);
    // Asking for none at all takes the floor away too.
    if (tolerance.share == 0) return {};
    if (std::isinf(tolerance.floor)) tolerance.floor = metric.tolerance.floor;
  } else if (metric.unit == Unit::share && word.ends_with("pp")) {
    const std::string points(value.substr(0, value.size() - 2));
    tolerance = {0, parse_quantity(points + "%", Unit::share)};
  } else {
    tolerance = {0, parse_quantity(value, metric.unit)};
  }
  if (tolerance.share < 0 || tolerance.floor < 0) throw InputError("it must not be negative");
  return tolerance;
}

void apply_setting(std::string_view setting, Tolerances& tolerances) {
  const std::size_t equals = setting.find('=');
  const bool named = equals != std::string_view::npos;
  if (!named && !setting.ends_with('%') && setting != "0") {
    throw InputError("write a share such as 5%, or METRIC=VALUE such as rtt.mean=10ms");
  }
  bool applied = false;
  for (const Metric* metric : metrics_matching(named ? setting.substr(0, equals) : "*")) {
    auto row = std::ranges::find(tolerances, metric, &MetricTolerance::metric);
    if (row == tolerances.end()) {
      if (!metric->is_custom()) continue;
      row = tolerances.insert(row, {metric, {}});
    }
    Tolerance& tolerance = row->tolerance;
    tolerance = changed_to(named ? setting.substr(equals + 1) : setting, *metric, tolerance);
    applied = true;
  }
  if (!applied) throw InputError("that metric has no worse direction, so it is never checked");
}

}  // namespace

Tolerances tolerances_from(const std::vector<std::string>& settings) {
  Tolerances tolerances;
  for (const Metric& metric : all_metrics()) {
    if (metric.better != Better::neither) tolerances.push_back({&metric, metric.tolerance});
  }
  for (const std::string& setting : settings) {
    try {
      apply_setting(setting, tolerances);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--tolerance {}: {}", setting, error.what()));
    }
  }
  return tolerances;
}

}  // namespace laglab
