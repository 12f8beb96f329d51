#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>

#include "cli/commands.hpp"
#include "cli/scenario_files.hpp"
#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "report/summary.hpp"
#include "sim/simulate.hpp"

namespace laglab {

namespace {

bool stdout_takes_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (!no_colour || *no_colour == '\0') &&
         (!terminal || std::string_view(terminal) != "dumb");
}

void refuse_second_seed(const RunOptions& options) {
  for (const auto& [key, value] : options.scenarios.overrides) {
    if (options.seed && fold_name(key) == "seed") {
      throw InputError("--seed and --set seed= both give the seed; keep one");
    }
  }
}

/// Results know a scenario by its name alone.
void refuse_shared_names(const std::vector<Scenario>& scenarios) {
  std::map<std::string, std::string> file_of;
  for (const Scenario& scenario : scenarios) {
    const auto [first, is_new] = file_of.emplace(scenario.name, scenario.file);
    if (is_new) continue;
    if (first->second == scenario.file) {
      throw InputError(fmt::format("'{}' is given twice", scenario.file));
    }
    throw InputError(fmt::format("'{}' and '{}' are both named '{}'; give one another 'name:'",
                                 first->second, scenario.file, scenario.name));
  }
}

std::vector<std::string> files_of(const std::vector<Scenario>& scenarios) {
  std::vector<std::string> files;
  files.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) files.push_back(scenario.file);
  return files;
}

}  // namespace

ExitStatus run_command(const RunOptions& options) {
  refuse_second_seed(options);
  const std::vector<Scenario> scenarios = load_scenarios(options.scenarios);
  refuse_shared_names(scenarios);
  const Outputs outputs(options.outputs, files_of(scenarios));
  const bool summarise = !outputs.takes_stdout();
  const SummaryStyle style{options.program, summarise && stdout_takes_colour()};
  const bool several = scenarios.size() > 1;

  Result result;
  for (const Scenario& scenario : scenarios) {
    const RunResult& run =
        result.runs.emplace_back(simulate(scenario, options.seed.value_or(scenario.seed)));
    if (summarise) {
      print(run_summary(run, style) + (several ? "\n" : ""));
    } else if (!run.passed) {
      // A log should say why the status is 1 even when the summary has given way.
      std::fputs(run_verdict(run, style).c_str(), stderr);
    }
  }
  if (summarise && several) print(tally(result, style));
  outputs.write(result);
  return all_passed(result) ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace laglab
