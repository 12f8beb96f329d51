#include "study/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "study/baseline_settings.hpp"
#include "study/pairing.hpp"

namespace laglab {

namespace {

// Enough to recognise the change by, in a line or two.
constexpr std::size_t most_named = 6;

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most_named); ++i) {
    text += (i == 0 ? "" : "; ") + items[i];
  }
  if (items.size() > most_named) text += fmt::format("; and {} more", items.size() - most_named);
  return text;
}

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
    if (!tolerances.contains(metric)) continue;
    Tolerance& tolerance = tolerances[metric];
    tolerance = changed_to(named ? setting.substr(equals + 1) : setting, *metric, tolerance);
    applied = true;
  }
  if (!applied) throw InputError("that metric has no worse direction, so it is never checked");
}

/// Adds the regressions to `found`, and tells whether any metric could be checked.
bool check_metrics(const MetricValues& before, const MetricValues& now,
                   const Tolerances& tolerances, const Regression& whose,
                   std::vector<Regression>& found) {
  bool checked = false;
  for (const auto& [metric, tolerance] : tolerances) {
    const double was = before[metric->name];
    if (std::isnan(was) || std::isinf(tolerance.floor)) continue;
    const double value = now[metric->name];
    if (std::isnan(value) && (!now.names || std::ranges::count(*now.names, metric->name) == 0))
      continue;
    checked = true;
    const double room = std::max(tolerance.share * std::abs(was), tolerance.floor);
    const bool lower = metric->better == Better::lower;
    const double allowed = lower ? was + room : was - room;
    if (lower ? value <= allowed : value >= allowed) continue;
    // The sizes of corrections have no samples once there are no corrections, which is no harm.
    if (std::isnan(value) && !metric->counted_by.empty() && now[metric->counted_by] == 0) continue;
    found.push_back({whose.variant, whose.seed, metric->name, whose.client, was, value, allowed});
  }
  return checked;
}

void check_run(const RunPair& pair, const Tolerances& tolerances, BaselineVerdict& verdict) {
  Regression whose{.variant = variant_label(*pair.other), .seed = pair.other->seed};
  bool checked = check_metrics(pair.base->metrics, pair.other->metrics, tolerances, whose,
                               verdict.regressions);
  std::map<std::string_view, const MetricValues*> before;
  for (const ClientResult& client : pair.base->clients) before[client.name] = &client.metrics;
  // A lone client's figures are the room's.
  const bool lone = before.size() == 1 && pair.other->clients.size() == 1;
  for (const ClientResult& client : pair.other->clients) {
    if (lone || !before.contains(client.name)) continue;
    whose.client = client.name;
    checked |=
        check_metrics(*before[client.name], client.metrics, tolerances, whose, verdict.regressions);
  }
  if (checked) ++verdict.runs_compared;
}

void check_variant(VariantRuns before, VariantRuns now, const Tolerances& tolerances,
                   BaselineVerdict& verdict) {
  const std::string label = variant_label(now.front());
  if (before.front().settings && now.front().settings) {
    const auto changes = changed_settings(*before.front().settings, *now.front().settings);
    if (!changes.empty()) {
      verdict.mismatches.push_back(
          fmt::format("The baseline of '{}' has other settings: {}.", label, listed(changes)));
    }
  }
  const std::vector<RunPair> pairs = paired_by_seed(before, now);
  if (pairs.size() < now.size()) {
    verdict.mismatches.push_back(fmt::format(
        "The baseline lacks {} of the {} seeds of '{}', which went unchecked; it has {} from seed "
        "{}.",
        now.size() - pairs.size(), now.size(), label, before.size(), before.front().seed));
  }
  for (const RunPair& pair : pairs) check_run(pair, tolerances, verdict);
}

/// Keeps the metrics that `wanted` takes, under one shared list of names.
class MetricFilter {
 public:
  explicit MetricFilter(bool (*wanted)(const Metric&)) {
    for (const Metric& metric : all_metrics()) {
      if (wanted(metric)) names_->push_back(metric.name);
    }
  }

  MetricValues operator()(const MetricValues& all) const {
    MetricValues kept{names_, {}};
    for (const std::string& name : *names_) kept.values.push_back(all[name]);
    return kept;
  }

 private:
  std::shared_ptr<std::vector<std::string>> names_ = std::make_shared<std::vector<std::string>>();
};

}  // namespace

Tolerances tolerances_from(const std::vector<std::string>& settings) {
  Tolerances tolerances;
  for (const Metric& metric : all_metrics()) {
    if (metric.better != Better::neither) tolerances[&metric] = metric.tolerance;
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

BaselineVerdict judge_against(const Result& baseline, const std::string& file, const Result& result,
                              const Tolerances& tolerances) {
  BaselineVerdict verdict{.file = file};
  if (baseline.partial) {
    verdict.mismatches.emplace_back("The baseline is partial: its study was interrupted.");
  }
  if (baseline.shard) {
    verdict.mismatches.push_back(fmt::format("The baseline is only shard {}/{} of its study.",
                                             baseline.shard->index, baseline.shard->count));
  }
  const std::vector<VariantRuns> before = variants_of(baseline);
  const std::vector<VariantRuns> now = variants_of(result);
  const auto places = counterparts(before, now);
  std::vector<bool> used(before.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (const std::optional<std::size_t> place = places[i]) {
      used[*place] = true;
      check_variant(before[*place], now[i], tolerances, verdict);
    } else {
      verdict.mismatches.push_back(fmt::format("The baseline lacks '{}', which went unchecked.",
                                               variant_label(now[i].front())));
    }
  }
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!used[i]) unused.push_back(variant_label(before[i].front()));
  }
  if (!unused.empty()) {
    verdict.mismatches.push_back(fmt::format("In the baseline but not run: {}.", listed(unused)));
  }
  verdict.passed = verdict.regressions.empty() && verdict.runs_compared > 0;
  return verdict;
}

Result as_baseline(const Result& result) {
  const MetricFilter of_room([](const Metric& metric) { return metric.better != Better::neither; });
  const MetricFilter of_client([](const Metric& metric) { return metric.headline; });
  Result small{.runs = result.runs};
  for (RunResult& run : small.runs) {
    run.detail.reset();
    run.metrics = of_room(run.metrics);
    for (ClientResult& client : run.clients) client.metrics = of_client(client.metrics);
  }
  return small;
}

}  // namespace laglab
