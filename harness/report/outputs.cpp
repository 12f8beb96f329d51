#include "report/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

void refuse_unsafe_path(std::string_view option, const std::string& path,
                        const std::vector<std::string>& inputs) {
  if (path.empty() || path.starts_with("--")) {
    throw InputError(fmt::format("--{} needs a path, or - for standard output", option));
  }
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return;
  const bool is_input = std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
    return std::filesystem::equivalent(path, input, error);
  });
  // In `run --json *.yaml` the first scenario lands here, and is not among the inputs.
  if (is_input || has_scenario_extension(path)) {
    throw InputError(fmt::format("--{} would overwrite the {} '{}'; give it a path of its own",
                                 option, has_scenario_extension(path) ? "scenario" : "input",
                                 path));
  }
}

void produce(const OutputRequest& request, const Result& result, const Sink& sink) {
  if (request.recorded) return sink(*request.recorded);
  if (request.format->write_window)
    return request.format->write_window(result, request.window, sink);
  request.format->write(result, sink);
}

}  // namespace

bool has_scenario_extension(std::string_view path) {
  const std::string folded = fold_name(path);
  return folded.ends_with(".yaml") || folded.ends_with(".yml");
}

Outputs::Outputs(const std::vector<OutputRequest>& requests, std::vector<std::string> inputs)
    : inputs_(std::move(inputs)) {
  for (const OutputRequest& request : requests)
    files_.emplace_back(request, open_beside(request.format->name, request.path));
}

OutputFile Outputs::open_beside(std::string_view option, const std::string& path) const {
  refuse_unsafe_path(option, path, inputs_);
  OutputFile file(path);
  for (const auto& [other, earlier] : files_) {
    if (!file.collides_with(earlier)) continue;
    throw InputError(fmt::format("--{} and --{} both write to '{}'; give each its own path",
                                 other.format->name, option, path));
  }
  return file;
}

void Outputs::check_window(const std::vector<Scenario>& variants) const {
  Time longest{};
  for (const Scenario& variant : variants) longest = std::max(longest, variant.duration);
  for (const auto& [request, file] : files_) {
    if (request.window.from < longest) continue;
    throw InputError(fmt::format("--trace-window starts at {}, but no run lasts longer than {}",
                                 spell_time(request.window.from), spell_time(longest)));
  }
}

bool Outputs::takes_stdout() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const auto& output) { return output.second.is_stdout(); });
}

bool Outputs::needs_detail() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const auto& output) { return output.first.format->needs_detail; });
}

void Outputs::write(const Result& result) const {
  std::string failures;
  for (const auto& output : files_) {
    try {
      output.second.write([&](const Sink& sink) { produce(output.first, result, sink); });
    } catch (const IoError& error) {
      failures += fmt::format("{}{}", failures.empty() ? "" : "\n", error.what());
    } catch (const InputError& error) {
      // Only a trace can refuse a result, and it comes last.
      if (failures.empty()) throw;
      failures += fmt::format("\n{}", error.what());
    }
  }
  if (!failures.empty()) throw IoError(failures);
}

}  // namespace laglab
