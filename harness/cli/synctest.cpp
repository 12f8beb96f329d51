#include "determinism/synctest.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "catalog/worker.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "defects/defects.hpp"
#include "determinism/frame_cost.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"
#include "scenario/limits.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

struct SynctestOptions {
  PlanOptions plan;
  RunnerOptions runner;
  std::optional<std::size_t> depth;
  bool cost = false;
  /// In seconds.
  std::optional<double> budget;
  std::vector<OutputRequest> outputs;

  std::size_t depth_for(const Scenario& scenario) const {
    return depth.value_or(std::max(1, scenario.netcode.max_rollback));
  }
};

void refuse_unseen_defects(const Plan& plan) {
  for (const Scenario& variant : plan.variants) {
    for (const std::string& name : variant.defects) {
      if (find_defect(name)->wrap_game) continue;
      throw InputError(fmt::format(
          "{}: the defect {} is in netcode, and synctest runs only the game; add --set defects=[]",
          variant.file, name));
    }
  }
}

std::string brief_time(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.0f} ns", seconds * 1e9);
  return seconds < 1e-3 ? fmt::format("{:.1f} us", seconds * 1e6)
                        : format_quantity(seconds, Unit::seconds);
}

std::string cost_report(const Scenario& variant, const SynctestOptions& options,
                        const SummaryStyle& style) try {
  const std::size_t depth = options.depth_for(variant);
  const FrameCost cost = measure_frame_cost(variant, variant.seed, depth);
  const double budget = options.budget.value_or(to_seconds(variant.tick_rate.period()));
  const double worst = cost.worst_frame(depth);
  const std::string label = variant_label({.scenario = variant.name, .params = variant.params});
  return "\n" + heading(label + ": the cost on this machine", style) +
         detail_line(fmt::format("a step takes {} (the slowest {}), a save {} and a restore {}",
                                 brief_time(cost.mean_step), brief_time(cost.slowest_step),
                                 brief_time(cost.save), brief_time(cost.restore))) +
         detail_line(fmt::format("a frame with a rollback of depth {} takes up to {}, which {} the "
                                 "budget of {}",
                                 depth, brief_time(worst),
                                 worst <= budget ? "fits" : "DOES NOT FIT", brief_time(budget)));
} catch (const WorkerFailure& failure) {
  return "\n" +
         note_line(fmt::format("{} cannot be timed: {}", variant.name, failure.what()), style);
}

ExitStatus run_synctest(SynctestOptions& options, const Invocation& invocation) {
  const std::vector<ScenarioSource> sources =
      read_scenario_files(invocation.operands, options.plan);
  const Plan plan = make_plan(sources, options.plan);
  refuse_shared_names(sources, plan);
  refuse_unseen_defects(plan);
  const Outputs outputs(options.outputs, files_of(sources));
  options.runner.run = [&](const Scenario& variant, std::uint64_t seed, const Watching& watching) {
    return synctest(variant, seed, options.depth_for(variant), watching);
  };
  Result result = run_with_progress(plan, options.runner);
  // A run whose plug-in crashed comes back without its depth.
  for (std::size_t run = 0; !result.partial && run < result.runs.size(); ++run)
    result.runs[run].synctest_depth = options.depth_for(plan.variants[run / plan.seeds]);
  const ExitStatus status = present(result, outputs, invocation);
  if (!options.cost && !options.budget) return status;
  for (const Scenario& variant : plan.variants) {
    const std::string report = cost_report(variant, options, summary_style(invocation, outputs));
    if (outputs.takes_stdout()) {
      std::fputs(report.c_str(), stderr);
    } else {
      print(report);
    }
  }
  return status;
}

}  // namespace

CommandSpec synctest_command() {
  const auto options = std::make_shared<SynctestOptions>();
  SynctestOptions& chosen = *options;
  CommandSpec command{
      "synctest",
      "Roll back on every tick with no network, and name any field that comes out differently",
      {"laglab synctest scenario.yaml --seeds 10",
       "laglab synctest scenario.yaml --depth 12 --cost"},
      {"FILE", "Scenario files, or folders of them", true, OperandSpec::any_number},
      {{"--depth", "N", "How many ticks to roll back (default: netcode.max_rollback, or 8)",
        [&](const std::string& text) {
          chosen.depth = parse_whole_number("--depth", text, 1, deepest_synctest);
        }},
       {"--cost", "", "Also time a step, a save and a restore, and say if the worst frame fits",
        [&](const std::string&) { chosen.cost = true; }},
       named({"--budget", "TIME",
              "What a frame may spend on that (default: a tick); implies --cost",
              [&](const std::string& text) {
                chosen.budget = to_seconds(read_time(text, 1ns, limits::duration));
              }}),
       set_option(chosen.plan.overrides),
       vary_option(chosen.plan.axes),
       seed_option(chosen.plan.first_seed),
       seeds_option(chosen.plan.seeds),
       jobs_option(chosen.runner.jobs)},
      [options](const Invocation& invocation) { return run_synctest(*options, invocation); }};
  add_report_options(command, chosen.outputs);
  return command;
}

}  // namespace laglab
