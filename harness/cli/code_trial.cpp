#include "cli/code_trial.hpp"

#include <fmt/core.h>

#include <ctime>
#include <thread>

#include "scenario/values.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

/// After the warm-up. `check` should stay quick, whatever the scenario's length.
constexpr Time longest_trial = 60s;

Scenario shortened(Scenario scenario) {
  scenario.duration = std::min(scenario.duration, scenario.warmup + longest_trial);
  return scenario;
}

CodeTrial judge(const Scenario& scenario, const RunResult& first) {
  if (is_broken(first) && !first.divergences.front().expected) {
    const Divergence& fault = first.divergences.front();
    return {false, fmt::format("FAIL: {} at tick {} of seed {}: {}", fault.name, fault.tick,
                               first.seed, fault.message)};
  }
  const RunResult second = simulate(scenario, scenario.seed);
  if (is_same_run(first, second)) {
    return {true, fmt::format("Its code ran twice for {}, with the same result.",
                              spell_time(scenario.duration))};
  }
  return {false, fmt::format("FAIL: its code is nondeterministic: two runs of seed {} differ. Look "
                             "for a clock, an unseeded generator or uninitialised memory.",
                             first.seed)};
}

}  // namespace

std::vector<CodeTrial> try_code(const std::vector<Scenario>& variants) {
  std::vector<CodeTrial> trials(variants.size());
  if (std::ranges::none_of(variants, &Scenario::runs_code)) return trials;
  std::vector<RunResult> firsts;
  firsts.reserve(variants.size());
  for (const Scenario& variant : variants)
    firsts.push_back(variant.runs_code() ? simulate(shortened(variant), variant.seed)
                                         : RunResult{});
  // Within one second, a generator that is seeded from time() would pass.
  for (const std::time_t then = std::time(nullptr); std::time(nullptr) == then;)
    std::this_thread::sleep_for(20ms);
  for (std::size_t index = 0; index < variants.size(); ++index) {
    if (variants[index].runs_code())
      trials[index] = judge(shortened(variants[index]), firsts[index]);
  }
  return trials;
}

}  // namespace laglab
