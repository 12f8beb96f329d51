#include "study/limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

/// Enough to see a response that turns back, and round ranges give round values.
constexpr int scan_steps = 10;
/// Bisection ends when the two sides differ by this share, which is about the scatter of long runs.
constexpr double precision = 0.01;
/// The scan and the bisection of one turn, for the progress bar.
constexpr std::size_t usual_probes = scan_steps + 7;
/// A limit at 0 has no share of itself to close in to, so it gets this share of the range.
constexpr double finest_share_of_range = 1e-4;

class LimitSearch {
 public:
  LimitSearch(const LimitQuestion& question, const RunnerOptions& options)
      : question_(question), range_(question.range), options_(options) {}

  LimitAnswer run();

 private:
  Scenario scenario_at(double value) const;
  bool accepts(double value) const;
  std::vector<double> scan_values() const;
  std::vector<double> bisections() const;
  RunnerOptions with_overall_progress() const;
  void probe(const std::vector<double>& values);

  const LimitQuestion& question_;
  const KeyRange& range_;
  const RunnerOptions& options_;
  bool is_whole_ = false;
  LimitAnswer answer_;
};

Scenario LimitSearch::scenario_at(double value) const {
  Params overrides = question_.overrides;
  overrides.emplace_back(range_.key, range_.spell(value));
  Scenario scenario = build_scenario(question_.source, overrides);
  scenario.seed = question_.first_seed;
  return scenario;
}

bool LimitSearch::accepts(double value) const {
  try {
    scenario_at(value);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<double> LimitSearch::scan_values() const {
  const double step = (range_.high - range_.low) / scan_steps;
  std::vector<double> values{range_.low};
  for (int index = 1; index < scan_steps; ++index) {
    const double even = range_.low + index * step;
    const double value = roundest_within(even - step / 8, even + step / 8);
    values.push_back(is_whole_ ? std::floor(value + 0.5) : value);
  }
  values.push_back(range_.high);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

/// A value between each two neighbours that differ in verdict and are still far apart.
std::vector<double> LimitSearch::bisections() const {
  std::vector<double> values;
  for (const std::size_t index : answer_.turns()) {
    const LimitProbe& below = answer_.probes[index - 1];
    const LimitProbe& above = answer_.probes[index];
    const double width = above.value - below.value;
    const double close_enough =
        below.value == 0 || above.value == 0
            ? (range_.high - range_.low) * finest_share_of_range
            : std::max(std::abs(below.value), std::abs(above.value)) * precision;
    if (width <= close_enough) continue;
    double value = roundest_within(below.value + width / 3, above.value - width / 3);
    if (is_whole_) value = std::floor(value + 0.5);
    if (value > below.value && value < above.value) values.push_back(value);
  }
  return values;
}

RunnerOptions LimitSearch::with_overall_progress() const {
  RunnerOptions options = options_;
  if (!options.progress) return options;
  options.progress = [this](std::size_t done, std::size_t runs, double /*share*/) {
    const std::size_t before = answer_.probes.size() * question_.seeds;
    const std::size_t all = std::max<std::size_t>(before + runs, usual_probes * question_.seeds);
    options_.progress(before + done, all,
                      static_cast<double>(before + done) / static_cast<double>(all));
  };
  return options;
}

void LimitSearch::probe(const std::vector<double>& values) {
  Plan plan{.seeds = question_.seeds};
  for (const double value : values) plan.variants.push_back(scenario_at(value));
  Result result = run_plan(plan, with_overall_progress());
  answer_.interrupted = result.partial;
  for (const double value : values) {
    LimitProbe probe{value};
    const std::string spelled = range_.spell(value);
    for (RunResult& run : result.runs) {
      // A run that was moved from has no params left.
      if (!run.params.empty() && run.params.back().second == spelled) {
        probe.runs.push_back(std::move(run));
      }
    }
    if (probe.runs.size() == question_.seeds || !probe.passed()) {
      answer_.probes.push_back(std::move(probe));
    } else {
      std::ranges::move(probe.runs, std::back_inserter(answer_.undecided));
    }
  }
  std::sort(answer_.probes.begin(), answer_.probes.end(),
            [](const LimitProbe& a, const LimitProbe& b) { return a.value < b.value; });
}

LimitAnswer LimitSearch::run() {
  // Only the scenario's reader knows which keys take fractions.
  is_whole_ =
      range_.has_whole_ends() &&
      (range_.unit == Unit::bytes || !(accepts(range_.low + 0.5) || accepts(range_.high - 0.5)));
  for (auto values = scan_values(); !values.empty() && !answer_.interrupted;
       values = bisections()) {
    probe(values);
  }
  return std::move(answer_);
}

KeyRange take_only_range(std::vector<Axis>& axes) {
  const std::vector<KeyRange> ranges = take_ranges(axes);
  if (ranges.size() != 1) {
    throw InputError(fmt::format(
        "limit needs exactly one range, like --vary network.loss=0..30%, and was given {}",
        ranges.size()));
  }
  if (ranges[0].low == ranges[0].high) {
    throw InputError(ranges[0].key + ": the range holds one value; write LOW..HIGH");
  }
  return ranges[0];
}

}  // namespace

std::size_t LimitProbe::failures() const {
  return std::count_if(runs.begin(), runs.end(), [](const RunResult& run) { return !run.passed; });
}

std::vector<std::size_t> LimitAnswer::turns() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 1; index < probes.size(); ++index) {
    if (probes[index].passed() != probes[index - 1].passed()) indices.push_back(index);
  }
  return indices;
}

bool LimitAnswer::always_fails() const {
  return !probes.empty() && !probes.front().passed() && turns().empty();
}

std::vector<LimitQuestion> limit_questions(const ScenarioSource& source, PlanOptions options) {
  const KeyRange range = take_only_range(options.axes);
  // The last axis changes fastest, so each variant comes twice in a row: once for each end.
  options.axes.push_back({range.key, {range.spell(range.low), range.spell(range.high)}});
  const Plan ends = make_plan({source}, options);
  std::vector<LimitQuestion> questions;
  for (std::size_t index = 0; index < ends.variants.size(); index += 2) {
    const Scenario& variant = ends.variants[index];
    if (variant.gates.empty()) {
      throw InputError(
          fmt::format("{} has no gates, so it has no limit; add one, or give it here, like --set "
                      "'gates=[inputs.missed <= 1%]'",
                      source.file));
    }
    const Params others(variant.params.begin(), variant.params.end() - 1);
    Params swept = others;
    std::erase_if(
        swept, [&](const auto& param) { return std::ranges::count(options.overrides, param) > 0; });
    questions.push_back({source, others, swept, range, variant.seed, options.seeds});
  }
  return questions;
}

LimitAnswer find_limits(const LimitQuestion& question, const RunnerOptions& options) {
  return LimitSearch(question, options).run();
}

}  // namespace laglab
