#include "metrics/registry.hpp"

#include <cmath>

#include "metrics/definitions.hpp"
#include "metrics/measure.hpp"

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

std::vector<Metric> expand_definitions() {
  std::vector<Metric> metrics;
  for (const Definition& each : metric_definitions()) {
    if (!each.samples) {
      metrics.push_back({each.name, each.name, each.unit, each.better, each.meaning});
      continue;
    }
    for (const Statistic& statistic : statistics) {
      metrics.push_back({each.name + std::string(statistic.suffix), each.name + ".*", each.unit,
                         each.better, each.meaning});
    }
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
    total.amount += fraction.amount;
    total.among += fraction.among;
  }
  if (total.among == 0) return no_samples;
  return definition.pooling == Pooling::sum ? total.amount : total.amount / total.among;
}

}  // namespace

const std::vector<Metric>& all_metrics() {
  static const std::vector<Metric> metrics = expand_definitions();
  return metrics;
}

const Metric* find_metric(std::string_view name) {
  for (const Metric& metric : all_metrics()) {
    if (metric.name == name) return &metric;
  }
  return nullptr;
}

MetricValues measure(std::span<const Tally* const> tallies) {
  MetricValues result{metric_names(), {}};
  result.values.reserve(result.names->size());
  for (const Definition& definition : metric_definitions()) {
    if (!definition.samples) {
      result.values.push_back(pool(definition, tallies));
      continue;
    }
    Histogram pooled;
    if (tallies.size() != 1) {
      for (const Tally* tally : tallies) pooled.merge(definition.samples(*tally));
    }
    const Histogram& samples = tallies.size() == 1 ? definition.samples(*tallies[0]) : pooled;
    for (const Statistic& statistic : statistics) result.values.push_back(statistic.of(samples));
  }
  return result;
}

std::vector<Curve> measure_curves(std::span<const Tally* const> tallies) {
  std::vector<Curve> curves;
  for (const Definition& definition : metric_definitions()) {
    if (!definition.samples) continue;
    Histogram pooled;
    for (const Tally* tally : tallies) pooled.merge(definition.samples(*tally));
    if (pooled.count() == 0) continue;
    Curve& curve = curves.emplace_back(Curve{definition.name});
    for (const double percent : curve_percents) {
      curve.values.push_back(static_cast<float>(pooled.percentile(percent)));
    }
  }
  return curves;
}

}  // namespace laglab
