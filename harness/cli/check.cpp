#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/variants.hpp"
#include "report/text.hpp"
#include "scenario/link_notes.hpp"

namespace laglab {

namespace {

ExitStatus check(const PlanOptions& options, const Invocation& invocation) {
  std::string_view separator;
  for (const Scenario& scenario :
       make_plan(read_scenario_files(invocation.operands, options), options).variants) {
    const std::string label = variant_label({.scenario = scenario.file, .params = scenario.params});
    print(fmt::format("{}# {} is valid. Its effective settings:\n{}", separator, printable(label),
                      effective_yaml(scenario)));
    for (const std::string& note : link_notes(scenario))
      print(fmt::format("# {}\n", printable(note)));
    separator = "---\n";
  }
  return ExitStatus::passed;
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
