#include "cli/baseline_check.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/recording.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/errors.hpp"

namespace laglab {

namespace {

struct RunOptions {
  PlanOptions plan;
  RunnerOptions runner;
  BaselineOptions baseline;
  RecordOptions record;
  std::vector<OutputRequest> outputs;
};

ExitStatus run(RunOptions& options, const Invocation& invocation) {
  if (options.runner.shard && (options.baseline.file || options.baseline.save_as)) {
    throw InputError(
        "a baseline is of a whole study; give --baseline or --save-baseline to the 'report' that "
        "merges the shards");
  }
  const std::vector<ScenarioSource> sources =
      read_scenario_files(invocation.operands, options.plan);
  const Plan plan = make_plan(sources, options.plan);
  refuse_shared_names(sources, plan);
  const BaselineCheck baseline(options.baseline, options.outputs, files_of(sources));
  const Outputs outputs(options.outputs, files_of(sources));
  outputs.check_window(plan.variants);
  const Recording recording(options.record, plan, outputs, options.runner);
  options.runner.detail = outputs.needs_detail();
  Result result = run_with_progress(plan, options.runner);
  recording.save(result);
  return baseline.conclude(std::move(result), outputs, invocation);
}

}  // namespace

CommandSpec run_command() {
  const auto options = std::make_shared<RunOptions>();
  CommandSpec command{
      "run",
      "Run scenarios, print a summary, apply the gates",
      {"laglab run scenario.yaml --set network.loss=10% --seed 7",
       "laglab run scenarios/ --seeds 20 --json result.json",
       "laglab run scenarios/ --baseline baseline.json",
       "laglab run scenario.yaml --vary network.loss=0%,5%,10%"},
      {"FILE", "Scenario files, or folders of them", true, OperandSpec::any_number},
      {set_option(options->plan.overrides), vary_option(options->plan.axes),
       seed_option(options->plan.first_seed), seeds_option(options->plan.seeds),
       jobs_option(options->runner.jobs), shard_option(options->runner.shard)},
      [options](const Invocation& invocation) { return run(*options, invocation); }};
  add_baseline_options(command, options->baseline);
  add_record_options(command, options->record);
  add_output_options(command, options->outputs);
  return command;
}

}  // namespace laglab
