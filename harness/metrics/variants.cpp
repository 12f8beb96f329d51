#include "metrics/variants.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace laglab {

namespace {

/// Cuts `items` wherever two neighbours do not belong together.
template <class Item>
std::vector<std::span<const Item>> stretches_of(std::span<const Item> items, auto belong_together) {
  std::vector<std::span<const Item>> stretches;
  for (auto first = items.begin(); first != items.end();) {
    const auto last = std::find_if(
        first, items.end(), [&](const Item& item) { return !belong_together(item, *first); });
    stretches.emplace_back(first, last);
    first = last;
  }
  return stretches;
}

auto badness(const RunResult& run) {
  const auto value = [&](std::string_view name) {
    const double found = run.metrics[name];
    return std::isnan(found) ? 0 : found;
  };
  const auto failed_gates =
      std::count_if(run.gates.begin(), run.gates.end(),
                    [](const GateResult& gate) { return !gate.is_as_expected(); });
  return std::tuple(!run.passed, run.wrong_divergences(), failed_gates,
                    value("prediction.error.p99"), value("prediction.error.max"),
                    value("snapshots.gap.max"));
}

}  // namespace

bool same_variant(const RunResult& a, const RunResult& b) {
  return a.source == b.source && a.scenario == b.scenario && a.params == b.params;
}

std::vector<VariantRuns> variants_of(const Result& result) {
  return stretches_of<RunResult>(result.runs, same_variant);
}

std::vector<Sweep> sweeps_of(Sweep variants) {
  return stretches_of(variants, [](VariantRuns a, VariantRuns b) {
    return a[0].source == b[0].source && a[0].scenario == b[0].scenario;
  });
}

std::string variant_label(const RunResult& run) {
  std::string label = run.source.empty() ? run.scenario : run.source + ": " + run.scenario;
  for (const auto& [key, value] : run.params) label += ", " + key + "=" + value;
  return label;
}

std::string run_title(const RunResult& run) {
  return variant_label(run) + ", seed " + std::to_string(run.seed);
}

bool is_worse(const RunResult& a, const RunResult& b) { return badness(a) > badness(b); }

const RunResult& worst_run(VariantRuns runs) {
  return *std::min_element(runs.begin(), runs.end(), is_worse);
}

bool all_passed(const Result& result) {
  return !result.partial && (!result.baseline || result.baseline->passed) &&
         std::all_of(result.runs.begin(), result.runs.end(),
                     [](const RunResult& run) { return run.passed; });
}

std::vector<const Metric*> custom_headlines(VariantRuns runs) {
  std::vector<const Metric*> found;
  for (const RunResult& run : runs) {
    if (!run.metrics.names) continue;
    for (const std::string& name : *run.metrics.names) {
      const Metric* metric = name.starts_with(custom_prefix) ? find_metric(name) : nullptr;
      if (metric == nullptr || std::ranges::count(found, metric) > 0) continue;
      if (metric->family == name || name.ends_with(".mean") || name.ends_with(".p99"))
        found.push_back(metric);
    }
  }
  std::ranges::sort(found, {}, &Metric::name);
  return found;
}

}  // namespace laglab
