#include "study/explain.hpp"

#include <fmt/core.h>

#include "catalog/parcel.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/variants.hpp"
#include "report/explanation.hpp"
#include "sim/interrupt.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

/// Each takes a third of a screen.
constexpr std::uint64_t most_shown = 100;

struct ExplainOptions {
  PlanOptions plan;
  RunnerOptions runner;
  std::size_t worst = 3;
};

std::size_t worst_index(const Plan& plan, const RunnerOptions& options) {
  if (plan.size() == 1) return 0;
  const Result result = run_with_progress(plan, options);
  if (result.partial) throw Interrupted();
  print_note(fmt::format("explaining the worst of {} runs", plan.size()));
  return &worst_run(result.runs) - result.runs.data();
}

ExitStatus explain(const ExplainOptions& options, const Invocation& invocation) {
  const Plan plan = make_plan(read_scenario_files(invocation.operands, options.plan), options.plan);
  const std::size_t index = worst_index(plan, options.runner);
  const Scenario& scenario = plan.variants[index / plan.seeds];
  const std::uint64_t seed = scenario.seed + index % plan.seeds;
  const SummaryStyle style = summary_style(invocation);
  const auto tell = [&](const WorkerOutput& output) {
    const Explanation explanation = explain_run(scenario, seed, options.worst);
    output(explanation_text(explanation, style));
    return pack(explanation.run.passed);
  };
  bool passed = false;
  try {
    passed = unpack<bool>(isolated(scenario, tell, print));
  } catch (const WorkerFailure& failure) {
    const RunResult run = broken_run(scenario, seed, failure);
    print(run_verdict(run, style));
    passed = run.passed;
  }
  return passed ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

CommandSpec explain_command() {
  const auto options = std::make_shared<ExplainOptions>();
  return {"explain",
          "Show why corrections and divergences happened",
          {"laglab explain scenario.yaml --seed 7",
           "laglab explain scenario.yaml --seeds 20 --worst 1"},
          {"FILE", "A scenario; of several runs, the worst is explained"},
          {set_option(options->plan.overrides),
           vary_option(options->plan.axes),
           seed_option(options->plan.first_seed),
           seeds_option(options->plan.seeds),
           jobs_option(options->runner.jobs),
           {"--worst", "N", "Show the N largest corrections (default 3)",
            [options](const std::string& text) {
              options->worst = parse_whole_number("--worst", text, 0, most_shown);
            }}},
          [options](const Invocation& invocation) { return explain(*options, invocation); }};
}

}  // namespace laglab
