#include "report/html/highlights.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "report/metric_groups.hpp"
#include "report/verdicts.hpp"

namespace laglab {

void SeedSpread::add(VariantRuns runs, std::string_view metric) {
  const std::vector<std::string>* names = nullptr;
  std::size_t index = 0;
  for (const RunResult& run : runs) {
    // Runs mostly share their names, so one search serves them all.
    if (run.metrics.names && run.metrics.names.get() != names) {
      names = run.metrics.names.get();
      index = std::find(names->begin(), names->end(), metric) - names->begin();
    }
    if (index >= run.metrics.values.size()) continue;
    const double value = run.metrics.values[index];
    if (!std::isfinite(value)) continue;
    if (++count == 1) mean = low = high = value;
    mean += (value - mean) / count;
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

SeedSpread seed_spread(VariantRuns runs, std::string_view metric) {
  SeedSpread spread;
  spread.add(runs, metric);
  return spread;
}

std::string range_text(const SeedSpread& spread, std::string_view metric) {
  const std::string low = metric_text(spread.low, metric);
  const std::string high = metric_text(spread.high, metric);
  if (low == high) return "";
  const std::size_t space = low.find(' ');
  const bool same_unit = space != std::string::npos && high.ends_with(low.substr(space));
  return (same_unit ? low.substr(0, space) : low) + " \u2013 " + high;
}

std::string metric_text(double value, std::string_view metric) {
  if (std::isinf(value)) return value < 0 ? "-\u221e" : "\u221e";
  return format_quantity(value, unit_of_metric(metric));
}

Markup metric_name(std::string_view metric) {
  Markup name;
  for (const char c : as_markup(metric).html) name.html += c == '.' ? ".<wbr>" : std::string(1, c);
  const Metric* known = find_metric(metric);
  return known ? markup("<span title='{}'>{}</span>", known->definition, name) : name;
}

std::vector<std::string> headline_metrics(VariantRuns runs) {
  // More would make each table several screens wide.
  constexpr std::size_t most_gated = 6;
  std::set<std::string> added;
  for (const RunResult& run : runs) {
    for (const GateResult& gate : run.gates) {
      if (added.size() < most_gated) added.insert(gated_metric(gate));
    }
  }
  for (const MetricGroup& group : metric_groups()) {
    if (group.is_notable(runs)) added.emplace(group.figures.front().metric);
  }
  std::vector<std::string> names;
  for (const Metric& metric : all_metrics()) {
    const bool wanted = metric.headline || added.contains(metric.name);
    if (wanted && seed_spread(runs, metric.name).count > 0) names.push_back(metric.name);
  }
  return names;
}

std::string scenario_label(const RunResult& run) {
  return variant_label({.scenario = run.scenario, .source = run.source});
}

Markup runs_badge(VariantRuns runs) {
  const bool passed = failed_runs(runs) == 0;
  if (passed && runs.front().is_ungated()) return {"<b class='badge unsure'>no gates</b>"};
  return pass_badge(passed);
}

std::vector<VariantRuns> worst_variants(const Result& result, std::size_t most) {
  std::vector<VariantRuns> variants = variants_of(result);
  if (variants.size() <= most) return variants;
  std::vector<std::pair<const RunResult*, VariantRuns>> ranked;
  ranked.reserve(variants.size());
  for (const VariantRuns runs : variants) ranked.emplace_back(&worst_run(runs), runs);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return is_worse(*a.first, *b.first); });
  variants.resize(most);
  for (std::size_t i = 0; i < most; ++i) variants[i] = ranked[i].second;
  return variants;
}

}  // namespace laglab
