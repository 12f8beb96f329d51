#include "study/contrast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "study/pairing.hpp"
#include "study/statistics.hpp"

namespace laglab {

namespace {

/// Sums offsets from the first value, so that the mean of equal values is that value.
double mean_of(const std::vector<double>& values) {
  if (values.empty()) return no_samples;
  double sum = 0;
  for (const double value : values) sum += value - values.front();
  return values.front() + sum / static_cast<double>(values.size());
}

double harm(double difference, Better better) {
  if (better == Better::neither) return std::abs(difference);
  return better == Better::lower ? difference : -difference;
}

struct Trial {
  const Metric* metric;
  MetricShift shift;
  std::vector<double> differences;
};

Trial trial_of(const Metric& metric, const std::vector<RunPair>& pairs) {
  Trial trial{&metric, {.metric = metric.name}};
  std::vector<double> bases;
  std::vector<double> values;
  std::vector<double> lone_bases;
  std::vector<double> lone_values;
  double worst = -HUGE_VAL;
  for (const RunPair& pair : pairs) {
    const double base = pair.base->metrics[metric.name];
    const double value = pair.other->metrics[metric.name];
    if (std::isnan(base) || std::isnan(value)) {
      if (!std::isnan(base)) lone_bases.push_back(base);
      if (!std::isnan(value)) lone_values.push_back(value);
      continue;
    }
    bases.push_back(base);
    values.push_back(value);
    trial.differences.push_back(value - base);
    if (harm(value - base, metric.better) > worst) {
      worst = harm(value - base, metric.better);
      trial.shift.worst_seed = pair.other->seed;
    }
  }
  trial.shift.base = mean_of(bases.empty() ? lone_bases : bases);
  trial.shift.value = mean_of(values.empty() ? lone_values : values);
  trial.shift.change = mean_of(trial.differences);
  trial.shift.one_sided = static_cast<int>(lone_bases.size() + lone_values.size());
  return trial;
}

bool never_differs(const Trial& trial) {
  return std::ranges::all_of(trial.differences, [](double each) { return each == 0; });
}

Shift shift_of(const Trial& trial) {
  if (trial.shift.one_sided == 0 && never_differs(trial)) return Shift::identical;
  if (trial.shift.p > false_alarm_rate) return Shift::unclear;
  if (trial.metric->better == Better::neither) return Shift::changed;
  return harm(trial.shift.change, trial.metric->better) > 0 ? Shift::worse : Shift::better;
}

/// Each interval is as wide as the level that Holm's steps held its metric to, so it leaves out 0
/// exactly when a difference is shown.
void judge(const std::vector<Trial*>& trials) {
  std::vector<SignFlipTest> tests;
  std::vector<double> p_values;
  p_values.reserve(trials.size());
  for (const Trial* trial : trials) p_values.push_back(tests.emplace_back(trial->differences).p());
  const std::vector<double> corrected = holm_corrected(p_values);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    std::size_t left = trials.size();
    for (std::size_t j = 0; j < trials.size(); ++j) {
      if (corrected[j] <= false_alarm_rate && p_values[j] < p_values[i]) --left;
    }
    const auto [low, high] = tests[i].interval(false_alarm_rate / static_cast<double>(left));
    MetricShift& shift = trials[i]->shift;
    shift.p = corrected[i];
    // Only rounding can put the mean outside.
    shift.low = std::min(low, shift.change);
    shift.high = std::max(high, shift.change);
    shift.shift = shift_of(*trials[i]);
  }
}

void add_contrast(VariantRuns base, VariantRuns other, const std::vector<const Metric*>& metrics,
                  SidesCompared& comparison) {
  Contrast contrast = contrast_of(base, other, metrics);
  const auto shared = static_cast<std::size_t>(contrast.seeds);
  if (shared < std::max(base.size(), other.size())) {
    comparison.left_out.push_back(fmt::format(
        "'{}' has {} seeds from {} and '{}' has {} from {}; they share {}", contrast.base,
        base.size(), base.front().seed, contrast.other, other.size(), other.front().seed, shared));
  }
  if (shared > 0) comparison.contrasts.push_back(std::move(contrast));
}

bool of_one_scenario(const std::vector<VariantRuns>& variants) {
  return std::ranges::all_of(variants, [&](VariantRuns each) {
    return each.front().scenario == variants[0].front().scenario;
  });
}

void note_alone(VariantRuns variant, SidesCompared& comparison) {
  comparison.left_out.push_back(
      fmt::format("'{}' has nothing to be compared with", variant_label(variant.front())));
}

SidesCompared compare_within(const std::vector<VariantRuns>& variants,
                             const std::vector<const Metric*>& metrics) {
  std::vector<std::string> names;
  std::vector<std::vector<VariantRuns>> groups;
  for (const VariantRuns variant : variants) {
    const std::size_t place = std::ranges::find(names, variant.front().scenario) - names.begin();
    if (place == names.size()) {
      names.push_back(variant.front().scenario);
      groups.emplace_back();
    }
    groups[place].push_back(variant);
  }
  if (groups.size() > 1 && groups.size() == variants.size()) groups = {variants};
  SidesCompared comparison;
  for (const std::vector<VariantRuns>& group : groups) {
    if (group.size() == 1) note_alone(group[0], comparison);
    for (std::size_t i = 1; i < group.size(); ++i)
      add_contrast(group[0], group[i], metrics, comparison);
  }
  return comparison;
}

}  // namespace

std::vector<const Metric*> metrics_to_test(const std::vector<std::string>& patterns) {
  std::set<const Metric*> chosen;
  for (const std::string& pattern : patterns) {
    for (const Metric* metric : metrics_matching(pattern)) chosen.insert(metric);
  }
  std::vector<const Metric*> metrics;
  for (const Metric& metric : all_metrics()) {
    if (patterns.empty() ? metric.headline : chosen.contains(&metric)) metrics.push_back(&metric);
  }
  for (const std::string& pattern : patterns) {
    const Metric* first = metrics_matching(pattern).front();
    if (first->is_custom() && chosen.erase(first) > 0) metrics.push_back(first);
  }
  return metrics;
}

Contrast contrast_of(VariantRuns base, VariantRuns other,
                     const std::vector<const Metric*>& metrics) {
  const std::vector<RunPair> pairs = paired_by_seed(base, other);
  std::vector<const Metric*> tested = metrics;
  if (metrics == metrics_to_test({})) {
    for (const Metric* metric : custom_headlines(base)) tested.push_back(metric);
  }
  std::vector<Trial> trials;
  trials.reserve(tested.size());
  std::vector<Trial*> testable;
  for (const Metric* metric : tested) {
    Trial& trial = trials.emplace_back(trial_of(*metric, pairs));
    if (!trial.differences.empty()) testable.push_back(&trial);
  }
  judge(testable);
  Contrast contrast{.base = variant_label(base.front()),
                    .other = variant_label(other.front()),
                    .seeds = static_cast<int>(pairs.size()),
                    .seeds_needed = pairs_needed(testable.size())};
  for (const Trial& trial : trials) {
    if (!trial.differences.empty() || trial.shift.one_sided > 0)
      contrast.metrics.push_back(trial.shift);
  }
  return contrast;
}

SidesCompared compare_sides(const std::vector<Result>& sides,
                            const std::vector<const Metric*>& metrics) {
  const std::vector<VariantRuns> bases = variants_of(sides.front());
  if (sides.size() == 1) return compare_within(bases, metrics);
  SidesCompared comparison;
  std::vector<bool> used(bases.size());
  for (std::size_t side = 1; side < sides.size(); ++side) {
    const std::vector<VariantRuns> others = variants_of(sides[side]);
    const bool by_name = !of_one_scenario(bases) || !of_one_scenario(others);
    auto places = counterparts(bases, others, by_name);
    if (!by_name && bases.size() == 1) places.assign(others.size(), 0);
    for (std::size_t i = 0; i < others.size(); ++i) {
      const std::optional<std::size_t> place = places[i];
      if (!place) {
        note_alone(others[i], comparison);
        continue;
      }
      used[*place] = true;
      add_contrast(bases[*place], others[i], metrics, comparison);
    }
  }
  for (std::size_t i = 0; i < bases.size(); ++i) {
    if (!used[i]) note_alone(bases[i], comparison);
  }
  return comparison;
}

}  // namespace laglab
