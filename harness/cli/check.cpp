#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/scenario_files.hpp"
#include "report/text.hpp"
#include "scenario/load.hpp"

namespace laglab {

ExitStatus check_command(const ScenarioOptions& options) {
  std::string_view separator;
  for (const Scenario& scenario : load_scenarios(options)) {
    print(fmt::format("{}# {} is valid. Its effective settings:\n{}", separator,
                      printable(scenario.file), effective_yaml(scenario)));
    separator = "---\n";
  }
  return ExitStatus::passed;
}

}  // namespace laglab
