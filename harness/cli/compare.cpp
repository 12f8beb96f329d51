#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/errors.hpp"
#include "report/result_reader.hpp"
#include "study/contrast.hpp"
#include "study/merge.hpp"

namespace laglab {

namespace {

/// Well over the fewest that can show anything, and the most whose flips are all tried.
constexpr std::uint64_t default_seeds = 20;

struct CompareOptions {
  PlanOptions plan;
  std::optional<std::uint64_t> seeds;
  RunnerOptions runner;
  std::vector<std::string> metrics;
  std::vector<OutputRequest> outputs;
};

/// One operand: a saved result, or scenarios that are yet to be run.
struct Side {
  std::string name;
  Result result;
  std::optional<Plan> plan;
};

/// Shards stand together for one side.
std::vector<Side> read_sides(const std::vector<std::string>& operands) {
  std::vector<Side> sides;
  bool has_shard = false;
  for (const std::string& operand : operands) {
    Side& side = sides.emplace_back(Side{operand});
    if (is_result_file(operand)) {
      side.result = read_result_file(operand);
      has_shard = has_shard || side.result.shard;
    } else {
      side.plan = Plan{};
    }
  }
  if (!has_shard) return sides;
  std::vector<SavedResult> parts;
  parts.reserve(sides.size());
  for (Side& side : sides) parts.push_back({side.name, std::move(side.result)});
  try {
    return {{operands.front(), merge_results(std::move(parts))}};
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}\nTo compare shards with anything else, merge them first with "
                    "'report --json'.",
                    error.what()));
  }
}

void refuse_idle_options(const CompareOptions& options) {
  const PlanOptions& plan = options.plan;
  if (options.seeds || plan.first_seed || !plan.overrides.empty() || !plan.axes.empty() ||
      options.runner.jobs != 0) {
    throw InputError(
        "--set, --vary, --seed, --seeds and --jobs apply to scenarios, and only saved results are "
        "given");
  }
}

/// Scenarios take the seeds of a saved result, since no others could be paired.
PlanOptions plan_options_for(const std::vector<Side>& sides, const CompareOptions& options) {
  PlanOptions plan = options.plan;
  plan.seeds = options.seeds.value_or(default_seeds);
  const auto saved =
      std::ranges::find_if(sides, [](const Side& side) { return !side.result.runs.empty(); });
  if (saved == sides.end()) return plan;
  const VariantRuns runs = variants_of(saved->result).front();
  plan.first_seed = plan.first_seed.value_or(runs.front().seed);
  plan.seeds = options.seeds.value_or(runs.size());
  return plan;
}

/// Starts every variant from the first one's seed. Returns the scenario files.
std::vector<std::string> plan_sides(std::vector<Side>& sides, const PlanOptions& options) {
  std::vector<std::string> files;
  std::optional<std::uint64_t> first_seed;
  for (Side& side : sides) {
    if (!side.plan) continue;
    const std::vector<ScenarioSource> sources = read_scenario_files({side.name}, options);
    Plan& plan = side.plan.emplace(make_plan(sources, options));
    refuse_shared_names(sources, plan);
    std::ranges::copy(files_of(sources), std::back_inserter(files));
    first_seed = first_seed.value_or(plan.variants.front().seed);
    for (Scenario& variant : plan.variants) variant.seed = *first_seed;
  }
  return files;
}

void refuse_lone_variant(const Side& side) {
  if ((side.plan ? side.plan->variants.size() : variants_of(side.result).size()) > 1) return;
  throw InputError(
      fmt::format("'{}' has nothing to be compared with; give a second scenario or result{}",
                  side.name, side.plan ? ", or --vary KEY=A,B" : ""));
}

/// Where two sides have a scenario of one name, every run takes its side's name as its source.
void tell_sides_apart(std::vector<Side>& sides) {
  std::map<std::string, const Side*> owners;
  bool clash = false;
  for (const Side& side : sides) {
    for (const VariantRuns runs : variants_of(side.result)) {
      clash |= owners.emplace(runs.front().scenario, &side).first->second != &side;
    }
  }
  if (!clash) return;
  std::map<std::string, int> uses;
  for (Side& side : sides) {
    const int use = ++uses[side.name];
    const std::string name = use == 1 ? side.name : fmt::format("{} ({})", side.name, use);
    for (RunResult& run : side.result.runs) {
      run.source = run.source.empty() ? name : name + ": " + run.source;
    }
  }
}

Result compared(std::vector<Side> sides, const std::vector<const Metric*>& metrics) {
  tell_sides_apart(sides);
  std::vector<Result> results;
  results.reserve(sides.size());
  for (Side& side : sides) results.push_back(std::move(side.result));
  SidesCompared comparison = compare_sides(results, metrics);
  Result all{.contrasts = std::move(comparison.contrasts)};
  for (Result& result : results) {
    all.partial = all.partial || result.partial;
    std::ranges::move(result.runs, std::back_inserter(all.runs));
  }
  // What an interrupt left without a partner is no news.
  if (all.partial && all.contrasts.empty()) return all;
  for (const std::string& sentence : comparison.left_out) print_note(sentence);
  if (all.contrasts.empty()) {
    throw InputError("no runs could be paired; the sides need seeds and scenarios in common");
  }
  return all;
}

/// A saved side has only its settings to go by, which the trace reads when it is written.
void check_window(const Outputs& outputs, const std::vector<Side>& sides) {
  std::vector<Scenario> variants;
  for (const Side& side : sides) {
    if (!side.plan) return;
    std::ranges::copy(side.plan->variants, std::back_inserter(variants));
  }
  outputs.check_window(variants);
}

ExitStatus compare(CompareOptions& options, const Invocation& invocation) {
  const std::vector<const Metric*> metrics = metrics_to_test(options.metrics);
  std::vector<Side> sides = read_sides(invocation.operands);
  if (std::ranges::none_of(sides, [](const Side& side) { return side.plan.has_value(); })) {
    refuse_idle_options(options);
  }
  std::vector<std::string> inputs = plan_sides(sides, plan_options_for(sides, options));
  inputs.insert(inputs.end(), invocation.operands.begin(), invocation.operands.end());
  if (sides.size() == 1) refuse_lone_variant(sides.front());
  const Outputs outputs(options.outputs, inputs);
  check_window(outputs, sides);
  options.runner.detail = outputs.needs_detail();
  for (Side& side : sides) {
    if (side.plan) side.result = run_with_progress(*side.plan, options.runner);
  }
  return present(compared(std::move(sides), metrics), outputs, invocation);
}

}  // namespace

CommandSpec compare_command() {
  const auto options = std::make_shared<CompareOptions>();
  const OptionSpec seeds{
      "--seeds", "N",
      fmt::format("How many seeds to run (default: {}, or a saved result's)", default_seeds),
      [options](const std::string& text) {
        options->seeds = parse_whole_number("--seeds", text, 1, most_runs);
      }};
  const OptionSpec metric{
      "--metric", "NAME",
      "Test this, like rtt or '*.p99', not the headline metrics; may be repeated",
      [options](const std::string& pattern) { options->metrics.push_back(pattern); }, true};
  CommandSpec command{
      "compare",
      "Show which is better, over runs paired by seed",
      {"laglab compare scenario.yaml --vary netcode.redundancy=1,8",
       "laglab compare old.yaml new.yaml --seeds 50", "laglab compare before.json after.json"},
      {"FILE", "Scenario files, folders or saved results; the first is the base", true,
       OperandSpec::any_number},
      {set_option(options->plan.overrides), vary_option(options->plan.axes),
       seed_option(options->plan.first_seed), seeds, jobs_option(options->runner.jobs), metric},
      [options](const Invocation& invocation) { return compare(*options, invocation); }};
  add_output_options(command, options->outputs);
  return command;
}

}  // namespace laglab
