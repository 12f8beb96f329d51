#include "cli/baseline_check.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/console.hpp"
#include "metrics/errors.hpp"
#include "report/json.hpp"
#include "report/result_reader.hpp"

namespace laglab {

namespace {

const Format& baseline_format() {
  static const Format format{"save-baseline", "", [](const Result& result, const Sink& sink) {
                               write_json(as_baseline(result), sink);
                             }};
  return format;
}

Result read_baseline(const std::string& file, const std::vector<OutputRequest>& outputs) {
  std::error_code error;
  if (!std::filesystem::exists(file, error) && !error) {
    throw InputError(
        fmt::format("the baseline '{}' does not exist; --save-baseline PATH writes one", file));
  }
  for (const OutputRequest& output : outputs) {
    if (!std::filesystem::equivalent(output.path, file, error)) continue;
    throw InputError(fmt::format(
        "--{} would overwrite the baseline '{}'; give it a path of its own, or replace the "
        "baseline with --save-baseline",
        output.format->name, file));
  }
  return read_result_file(file);
}

}  // namespace

void add_baseline_options(CommandSpec& command, BaselineOptions& options) {
  command.options.push_back({"--baseline", "RESULT",
                             "Fail if a metric is worse than in this result",
                             [&](const std::string& file) { options.file = file; }});
  command.options.push_back(
      {"--tolerance", "[METRIC=]VALUE",
       "How much worse it may be, like 5% or rtt.mean=10ms; may be repeated",
       [&](const std::string& setting) { options.tolerances.push_back(setting); }, true});
  command.options.push_back({"--save-baseline", "PATH",
                             "Write or replace a baseline: a result small enough to check in",
                             [&](const std::string& path) { options.save_as = path; }});
}

BaselineCheck::BaselineCheck(const BaselineOptions& options, std::vector<OutputRequest> outputs,
                             const std::vector<std::string>& inputs)
    : options_(options), tolerances_(tolerances_from(options.tolerances)) {
  if (options.file) {
    baseline_ = read_baseline(*options.file, outputs);
    require_custom_metrics(baseline_, tolerances_);
  } else if (!options.tolerances.empty()) {
    throw InputError("--tolerance needs --baseline RESULT");
  }
  if (!options.save_as) return;
  outputs.push_back({&baseline_format(), *options.save_as});
  if (saved_.emplace(std::vector{outputs.back()}, inputs).takes_stdout()) {
    throw InputError("--save-baseline needs a file, not standard output");
  }
  // Refuses another output at the same path.
  const Outputs together(outputs, inputs);
}

ExitStatus BaselineCheck::conclude(Result result, const Outputs& outputs,
                                   const Invocation& invocation) const {
  if (options_.file)
    result.baseline = judge_against(baseline_, *options_.file, result, tolerances_);
  const ExitStatus status = present(result, outputs, invocation);
  if (saved_ && result.partial) {
    print_note("no baseline is saved from a partial result");
  } else if (saved_) {
    saved_->write(result);
  }
  return status;
}

}  // namespace laglab
