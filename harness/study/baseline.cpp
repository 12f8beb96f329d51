#include "study/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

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

/// Picks some metrics out of many runs, and looks for each only once in each list of names.
class MetricColumns {
 public:
  explicit MetricColumns(std::vector<std::string> names) : names_(std::move(names)) {}

  /// For each name, its place in `metrics.values`, or a place past their end.
  const std::vector<std::size_t>& in(const MetricValues& metrics) {
    const auto [entry, is_new] = places_.try_emplace(metrics.names.get(), names_.size());
    for (std::size_t i = 0; is_new && metrics.names && i < names_.size(); ++i)
      entry->second[i] = std::ranges::find(*metrics.names, names_[i]) - metrics.names->begin();
    return entry->second;
  }

 private:
  std::vector<std::string> names_;
  std::map<const std::vector<std::string>*, std::vector<std::size_t>> places_;
};

double value_at(const MetricValues& metrics, std::size_t place) {
  return place < metrics.values.size() ? metrics.values[place] : no_samples;
}

std::vector<std::string> names_of(const Tolerances& tolerances) {
  std::vector<std::string> names;
  names.reserve(tolerances.size());
  for (const MetricTolerance& each : tolerances) names.push_back(each.metric->name);
  return names;
}

/// Adds what it finds to a verdict.
class Judge {
 public:
  Judge(const Tolerances& tolerances, BaselineVerdict& verdict)
      : tolerances_(tolerances), columns_(names_of(tolerances)), verdict_(verdict) {}

  void check_variant(VariantRuns before, VariantRuns now);

 private:
  void check_run(const RunPair& pair, const std::string& label);
  /// Whether any metric could be checked.
  bool check_metrics(const MetricValues& before, const MetricValues& now, const Regression& whose);

  const Tolerances& tolerances_;
  MetricColumns columns_;
  BaselineVerdict& verdict_;
};

bool Judge::check_metrics(const MetricValues& before, const MetricValues& now,
                          const Regression& whose) {
  const std::vector<std::size_t>& places_before = columns_.in(before);
  const std::vector<std::size_t>& places_now = columns_.in(now);
  bool checked = false;
  for (std::size_t i = 0; i < tolerances_.size(); ++i) {
    const auto& [metric, tolerance] = tolerances_[i];
    const double was = value_at(before, places_before[i]);
    if (std::isnan(was) || std::isinf(tolerance.floor)) continue;
    // A saved result may leave a metric out, but a user's own is missing for want of samples.
    if (places_now[i] >= now.values.size() && !metric->is_custom()) continue;
    checked = true;
    const double value = value_at(now, places_now[i]);
    const double room = std::max(tolerance.share * std::abs(was), tolerance.floor);
    const bool is_ceiling =
        metric->better == Better::neither ? !(value < was) : metric->better == Better::lower;
    const double allowed = is_ceiling ? was + room : was - room;
    if (is_ceiling ? value <= allowed : value >= allowed) continue;
    // The sizes of corrections have no samples once there are no corrections, which is no harm.
    if (std::isnan(value) && !metric->counted_by.empty() && now[metric->counted_by] == 0) continue;
    verdict_.regressions.push_back(
        {whose.variant, whose.seed, metric->name, whose.client, was, value, allowed});
  }
  return checked;
}

void Judge::check_run(const RunPair& pair, const std::string& label) {
  Regression whose{.variant = label, .seed = pair.other->seed};
  bool checked = check_metrics(pair.base->metrics, pair.other->metrics, whose);
  std::map<std::string_view, const MetricValues*> before;
  for (const ClientResult& client : pair.base->clients) before[client.name] = &client.metrics;
  // A lone client's figures are the room's.
  const bool lone = before.size() == 1 && pair.other->clients.size() == 1;
  for (const ClientResult& client : pair.other->clients) {
    if (lone || !before.contains(client.name)) continue;
    whose.client = client.name;
    checked |= check_metrics(*before[client.name], client.metrics, whose);
  }
  if (checked) ++verdict_.runs_compared;
}

void Judge::check_variant(VariantRuns before, VariantRuns now) {
  const std::string label = variant_label(now.front());
  if (before.front().settings && now.front().settings) {
    const auto changes = changed_settings(*before.front().settings, *now.front().settings);
    if (!changes.empty()) {
      verdict_.mismatches.push_back(
          fmt::format("The baseline of '{}' has other settings: {}.", label, listed(changes)));
    }
  }
  const std::vector<RunPair> pairs = paired_by_seed(before, now);
  if (pairs.size() < now.size()) {
    verdict_.mismatches.push_back(fmt::format(
        "The baseline lacks {} of the {} seeds of '{}', which went unchecked; it has {} from seed "
        "{}.",
        now.size() - pairs.size(), now.size(), label, before.size(), before.front().seed));
  }
  for (const RunPair& pair : pairs) check_run(pair, label);
}

/// The metrics of users' own netcode that `result` holds, by name.
std::set<std::string> custom_names(const Result& result) {
  std::set<const std::vector<std::string>*> seen{nullptr};
  std::set<std::string> names;
  for (const RunResult& run : result.runs) {
    if (!seen.insert(run.metrics.names.get()).second) continue;
    for (const std::string& name : *run.metrics.names) {
      if (name.starts_with(custom_prefix)) names.insert(name);
    }
  }
  return names;
}

/// Keeps the metrics that `wanted` takes, and those of `custom`, under one shared list of names.
class MetricFilter {
 public:
  MetricFilter(bool (*wanted)(const Metric&), const std::set<std::string>& custom) {
    for (const Metric& metric : all_metrics()) {
      if (wanted(metric)) names_->push_back(metric.name);
    }
    names_->insert(names_->end(), custom.begin(), custom.end());
    columns_ = MetricColumns(*names_);
  }

  MetricValues operator()(const MetricValues& all) {
    MetricValues kept{names_, {}};
    kept.values.reserve(names_->size());
    for (const std::size_t place : columns_.in(all)) kept.values.push_back(value_at(all, place));
    return kept;
  }

 private:
  std::shared_ptr<std::vector<std::string>> names_ = std::make_shared<std::vector<std::string>>();
  MetricColumns columns_{{}};
};

}  // namespace

void require_custom_metrics(const Result& baseline, const Tolerances& tolerances) {
  const std::set<std::string> held = custom_names(baseline);
  for (const auto& [metric, tolerance] : tolerances) {
    if (!metric->is_custom() || held.contains(metric->name)) continue;
    throw InputError(fmt::format("--tolerance: the baseline has no metric '{}'{}", metric->name,
                                 did_you_mean(metric->name, {held.begin(), held.end()})));
  }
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
  Judge judge(tolerances, verdict);
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (const std::optional<std::size_t> place = places[i]) {
      used[*place] = true;
      judge.check_variant(before[*place], now[i]);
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
  const std::set<std::string> custom = custom_names(result);
  MetricFilter of_room([](const Metric& metric) { return metric.better != Better::neither; },
                       custom);
  MetricFilter of_client([](const Metric& metric) { return metric.headline; }, custom);
  Result small{.runs = result.runs};
  for (RunResult& run : small.runs) {
    run.detail.reset();
    run.metrics = of_room(run.metrics);
    for (ClientResult& client : run.clients) client.metrics = of_client(client.metrics);
  }
  return small;
}

}  // namespace laglab
