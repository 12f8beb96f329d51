#include "cli/scenario_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "metrics/errors.hpp"
#include "scenario/load.hpp"

namespace laglab {

namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_at(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  fs::recursive_directory_iterator entry(path, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (has_scenario_extension(name) && !entry->is_directory(error)) {
      files.push_back(entry->path());
    }
  }
  if (error) throw InputError(fmt::format("cannot read all of '{}': {}", path, error.message()));
  if (files.empty()) throw InputError(fmt::format("'{}' holds no .yaml or .yml file", path));
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

std::vector<Scenario> load_scenarios(const ScenarioOptions& options) {
  std::vector<Scenario> scenarios;
  std::string problems;
  // A bad --set would otherwise be reported once for each file.
  std::set<std::string> reported;
  for (const std::string& path : options.paths) {
    for (const std::string& file : files_at(path)) {
      try {
        scenarios.push_back(build_scenario(read_scenario_file(file), options.overrides));
      } catch (const InputError& error) {
        if (!reported.insert(error.what()).second) continue;
        problems += fmt::format("{}{}", problems.empty() ? "" : "\n", error.what());
      }
    }
  }
  if (!problems.empty()) throw InputError(problems);
  return scenarios;
}

}  // namespace laglab
