#include "cli/scenario_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "metrics/errors.hpp"
#include "report/outputs.hpp"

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

std::vector<ScenarioSource> read_each(const std::vector<std::string>& paths,
                                      std::string& problems) {
  std::vector<ScenarioSource> sources;
  for (const std::string& path : paths) {
    for (const std::string& file : files_at(path)) {
      try {
        sources.push_back(read_scenario_file(file));
      } catch (const InputError& error) {
        problems += fmt::format("{}{}", problems.empty() ? "" : "\n", error.what());
      }
    }
  }
  return sources;
}

}  // namespace

std::vector<ScenarioSource> read_scenario_files(const std::vector<std::string>& paths,
                                                const PlanOptions& options) {
  std::string problems;
  std::vector<ScenarioSource> sources = read_each(paths, problems);
  if (problems.empty()) return sources;
  // One try should name every bad file, those that parse included.
  try {
    make_plan(sources, options);
  } catch (const InputError& error) {
    problems += fmt::format("\n{}", error.what());
  }
  throw InputError(problems);
}

std::vector<std::string> files_of(const std::vector<ScenarioSource>& sources) {
  std::vector<std::string> files;
  files.reserve(sources.size());
  for (const ScenarioSource& source : sources) files.push_back(source.file);
  return files;
}

void refuse_shared_names(const std::vector<ScenarioSource>& sources, const Plan& plan) {
  std::set<std::string> files;
  for (const ScenarioSource& source : sources) {
    if (!files.insert(source.file).second) {
      throw InputError(fmt::format("'{}' is given twice", source.file));
    }
  }
  std::map<std::string, std::string> file_of;
  for (const Scenario& scenario : plan.variants) {
    const std::string& first = file_of.emplace(scenario.name, scenario.file).first->second;
    if (first == scenario.file) continue;
    throw InputError(fmt::format("'{}' and '{}' are both named '{}'; give one another 'name:'",
                                 first, scenario.file, scenario.name));
  }
}

}  // namespace laglab
