#include "metrics/registry.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "metrics/definitions.hpp"
#include "metrics/errors.hpp"
#include "metrics/measure.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

struct Statistic {
  std::string_view suffix;
  double (*of)(const Histogram&);
};

constexpr std::array<Statistic, 5> statistics{{
    {".mean", [](const Histogram& samples) { return samples.mean(); }},
    {".p50", [](const Histogram& samples) { return samples.percentile(50); }},
    {".p95", [](const Histogram& samples) { return samples.percentile(95); }},
    {".p99", [](const Histogram& samples) { return samples.percentile(99); }},
    {".max", [](const Histogram& samples) { return samples.max(); }},
}};

/// The floors are about the least that a player, or a bill, would notice. Sizes and rates hardly
/// depend on luck, so they get less room.
Tolerance tolerance_for(Unit unit) {
  switch (unit) {
    case Unit::metres: return {0.1, 0.001};
    case Unit::seconds: return {0.1, 0.002};
    case Unit::bytes: return {0.05, 1};
    case Unit::bytes_a_second: return {0.05, 20};
    case Unit::share: return {0.1, 0.001};
    case Unit::hertz: return {0.05, 0.1};
    default: return {0.1, 1};
  }
}

Metric metric_of(const Definition& definition, std::string_view suffix) {
  Tolerance tolerance = definition.tolerance.value_or(tolerance_for(definition.unit));
  // A maximum rests on one sample.
  if (suffix == ".max") tolerance.share *= 2;
  return {definition.name + std::string(suffix),
          definition.name + (suffix.empty() ? "" : ".*"),
          definition.unit,
          definition.better,
          definition.meaning,
          tolerance,
          std::ranges::count(definition.headlines, suffix) > 0,
          definition.counted_by,
          definition.vantage};
}

std::vector<Metric> expand_definitions() {
  std::vector<Metric> metrics;
  for (const Definition& each : metric_definitions()) {
    if (!each.samples) {
      metrics.push_back(metric_of(each, ""));
      continue;
    }
    for (const Statistic& statistic : statistics)
      metrics.push_back(metric_of(each, statistic.suffix));
  }
  return metrics;
}

const std::shared_ptr<const std::vector<std::string>>& metric_names() {
  static const std::shared_ptr<const std::vector<std::string>> names = [] {
    auto list = std::make_shared<std::vector<std::string>>();
    for (const Metric& metric : all_metrics()) list->push_back(metric.name);
    return list;
  }();
  return names;
}

double pool(const Definition& definition, std::span<const Tally* const> tallies) {
  Fraction total{0, 0};
  for (const Tally* tally : tallies) {
    Fraction fraction = definition.read(*tally);
    if (fraction.among == 0) continue;
    if (definition.pooling != Pooling::ratio) fraction = {fraction.amount / fraction.among, 1};
    if (definition.pooling == Pooling::max) {
      total = {std::max(total.amount, fraction.amount), 1};
      continue;
    }
    total.amount += fraction.amount;
    total.among += fraction.among;
  }
  if (total.among == 0) return no_samples;
  return definition.pooling == Pooling::sum ? total.amount : total.amount / total.among;
}

Histogram pooled_samples(const Definition& definition, std::span<const Tally* const> tallies) {
  Histogram pooled;
  for (const Tally* tally : tallies) {
    const Histogram& samples = definition.samples(*tally);
    if (samples.count() > 0) pooled.merge(samples);
  }
  return pooled;
}

const Metric* custom_metric(std::string_view name) {
  const bool is_sampled = is_of_samples(name.substr(custom_prefix.size()));
  const std::string_view stem = name.substr(0, is_sampled ? name.rfind('.') : name.size());
  if (!is_custom_name(stem.substr(custom_prefix.size()))) return nullptr;
  static std::mutex guard;
  static std::map<std::string, Metric> known;
  const Definition definition{.name = std::string(stem),
                              .unit = Unit::number,
                              .better = Better::neither,
                              .meaning = "your netcode's own",
                              .vantage = Vantage::client};
  const std::lock_guard lock(guard);
  return &known.try_emplace(std::string(name), metric_of(definition, name.substr(stem.size())))
              .first->second;
}

}  // namespace

bool is_custom_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

bool is_of_samples(std::string_view name) {
  return std::ranges::any_of(statistics,
                             [&](const Statistic& each) { return name.ends_with(each.suffix); });
}

void append_statistic_names(const std::string& name, std::vector<std::string>& names) {
  for (const Statistic& statistic : statistics)
    names.push_back(name + std::string(statistic.suffix));
}

void append_statistics(const Histogram& samples, std::vector<double>& values) {
  for (const Statistic& statistic : statistics) values.push_back(statistic.of(samples));
}

const std::vector<Metric>& all_metrics() {
  static const std::vector<Metric> metrics = expand_definitions();
  return metrics;
}

const Metric* find_metric(std::string_view name) {
  if (name.starts_with(custom_prefix)) return custom_metric(name);
  for (const Metric& metric : all_metrics()) {
    if (metric.name == name) return &metric;
  }
  return nullptr;
}

bool is_seen_from(Vantage vantage, std::string_view name) {
  return find_metric(name)->vantage <= vantage;
}

Unit unit_of_metric(std::string_view name) {
  const Metric* metric = find_metric(name);
  return metric ? metric->unit : Unit::number;
}

std::vector<const Metric*> metrics_matching(std::string_view pattern) {
  const std::string folded = fold_name(pattern);
  std::vector<const Metric*> found;
  if (const Metric* own = folded.starts_with(custom_prefix) ? custom_metric(folded) : nullptr)
    return {own};
  for (const Metric& metric : all_metrics()) {
    if (fnmatch(folded.c_str(), metric.name.c_str(), 0) == 0 ||
        metric.name.starts_with(folded + ".")) {
      found.push_back(&metric);
    }
  }
  if (found.empty()) {
    throw InputError("no metric matches '" + std::string(pattern) + "'" +
                     did_you_mean(folded, *metric_names()));
  }
  return found;
}

MetricValues measure(std::span<const Tally* const> tallies) {
  MetricValues result{metric_names(), {}};
  result.values.reserve(result.names->size());
  for (const Definition& definition : metric_definitions()) {
    if (!definition.samples) {
      result.values.push_back(pool(definition, tallies));
      continue;
    }
    if (tallies.size() == 1) {
      append_statistics(definition.samples(*tallies[0]), result.values);
    } else {
      append_statistics(pooled_samples(definition, tallies), result.values);
    }
  }
  return result;
}

void keep_seen_from(Vantage vantage, MetricValues& metrics) {
  // Users' own metrics follow those of the registry.
  const std::vector<Metric>& known = all_metrics();
  for (std::size_t index = 0; index < known.size(); ++index) {
    if (known[index].vantage > vantage) metrics.values[index] = no_samples;
  }
}

std::vector<Curve> measure_curves(std::span<const Tally* const> tallies) {
  std::vector<Curve> curves;
  for (const Definition& definition : metric_definitions()) {
    if (!definition.samples) continue;
    const Histogram pooled = pooled_samples(definition, tallies);
    if (pooled.count() == 0) continue;
    Curve& curve = curves.emplace_back(Curve{definition.name});
    for (const double percent : curve_percents) {
      curve.values.push_back(static_cast<float>(pooled.percentile(percent)));
    }
  }
  return curves;
}

}  // namespace laglab
