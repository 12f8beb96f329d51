#include <fmt/core.h>

#include "cli/code_trial.hpp"
#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/variants.hpp"
#include "report/text.hpp"
#include "scenario/link_notes.hpp"

namespace laglab {

namespace {

ExitStatus check(const PlanOptions& options, const Invocation& invocation) {
  const Plan plan = make_plan(read_scenario_files(invocation.operands, options), options);
  const std::vector<CodeTrial> trials = try_code(plan.variants);
  std::string_view separator;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const Scenario& scenario = plan.variants[index];
    const std::string label = variant_label({.scenario = scenario.file, .params = scenario.params});
    print(fmt::format("{}# {} is valid. Its effective settings:\n{}", separator, printable(label),
                      effective_yaml(scenario)));
    for (const std::string& note : link_notes(scenario))
      print(fmt::format("# {}\n", printable(note)));
    if (scenario.runs_code()) print(fmt::format("# {}\n", printable(trials[index].finding)));
    separator = "---\n";
  }
  return std::ranges::all_of(trials, &CodeTrial::passed) ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

CommandSpec check_command() {
  const auto options = std::make_shared<PlanOptions>();
  return {"check",
          "Validate scenarios and print their settings",
          {"laglab check scenario.yaml --set network.preset=4g"},
          {"FILE", "Scenario files, or folders of them", true, OperandSpec::any_number},
          {set_option(options->overrides), vary_option(options->axes)},
          [options](const Invocation& invocation) { return check(*options, invocation); }};
}

}  // namespace laglab
