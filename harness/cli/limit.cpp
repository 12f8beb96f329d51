#include "study/limit.hpp"

#include <algorithm>
#include <cstdio>
#include <iterator>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "report/findings_summary.hpp"
#include "report/search_summary.hpp"

namespace laglab {

namespace {

/// Enough that one lucky seed does not set the limit, at about 17 values a search.
constexpr std::uint64_t default_seeds = 5;

struct LimitOptions {
  PlanOptions plan{.seeds = default_seeds};
  RunnerOptions runner;
  std::vector<OutputRequest> outputs;
};

LimitAnswer find_with_progress(const LimitQuestion& question, RunnerOptions options) {
  ProgressBar bar;
  options.progress = std::ref(bar);
  return find_limits(question, options);
}

ExitStatus limit(LimitOptions& options, const Invocation& invocation) {
  const ScenarioSource source = read_scenario_file(invocation.operands.front());
  const std::vector<LimitQuestion> questions = limit_questions(source, options.plan);
  const Outputs outputs(options.outputs, {source.file});
  const SummaryStyle style = summary_style(invocation, outputs);
  options.runner.detail = outputs.needs_detail();

  Result sweep;
  ExitStatus status = ExitStatus::passed;
  for (const LimitQuestion& question : questions) {
    LimitAnswer answer = find_with_progress(question, options.runner);
    if (!outputs.takes_stdout()) {
      print((sweep.limits.empty() ? "" : "\n") + limit_summary(question, answer, style));
    }
    sweep.limits.push_back(found_limit(question, answer));
    if (answer.always_fails()) status = ExitStatus::failed;
    for (LimitProbe& probe : answer.probes) {
      std::ranges::move(probe.runs, std::back_inserter(sweep.runs));
    }
    std::ranges::move(answer.undecided, std::back_inserter(sweep.runs));
    sweep.partial = answer.interrupted;
    if (sweep.partial) break;
  }
  if (outputs.takes_stdout()) {
    std::fputs(limit_lines(sweep.limits).c_str(), stderr);
  } else if (questions.size() > 1) {
    print('\n' + heading("All variants", style) + limit_lines(sweep.limits));
  }
  outputs.write(sweep);
  return status;
}

}  // namespace

CommandSpec limit_command() {
  const auto options = std::make_shared<LimitOptions>();
  OptionSpec vary = vary_option(options->plan.axes);
  vary.placeholder = "KEY=LOW..HIGH";
  vary.meaning = "The range to search; a further KEY=A,B,C finds a limit for each value";
  CommandSpec command{
      "limit",
      "Find the value at which the gates begin to fail",
      {"laglab limit scenario.yaml --vary network.loss=0..30%",
       "laglab limit scenario.yaml --vary network.loss=0..50% --vary netcode.redundancy=1,2,4"},
      {"FILE", "A scenario with gates"},
      {vary, set_option(options->plan.overrides), seed_option(options->plan.first_seed),
       seeds_option(options->plan.seeds), jobs_option(options->runner.jobs)},
      [options](const Invocation& invocation) { return limit(*options, invocation); }};
  add_output_options(command, options->outputs);
  return command;
}

}  // namespace laglab
