#include "cli/baseline_check.hpp"
#include "cli/options.hpp"
#include "report/result_reader.hpp"
#include "study/merge.hpp"

namespace laglab {

namespace {

struct ReportOptions {
  BaselineOptions baseline;
  std::vector<OutputRequest> outputs;
};

ExitStatus report(const ReportOptions& options, const Invocation& invocation) {
  const BaselineCheck baseline(options.baseline, options.outputs, invocation.operands);
  const Outputs outputs(options.outputs, invocation.operands);
  std::vector<SavedResult> parts;
  parts.reserve(invocation.operands.size());
  for (const std::string& file : invocation.operands)
    parts.push_back({file, read_result_file(file)});
  return baseline.conclude(merge_results(std::move(parts)), outputs, invocation);
}

}  // namespace

CommandSpec report_command() {
  const auto options = std::make_shared<ReportOptions>();
  CommandSpec command{
      "report",
      "Merge saved results and write them in any format",
      {"laglab report result.json --html report.html",
       "laglab report shard-*.json --json all.json"},
      {"RESULT", "Files that --json wrote", true, OperandSpec::any_number},
      {},
      [options](const Invocation& invocation) { return report(*options, invocation); }};
  add_baseline_options(command, options->baseline);
  add_output_options(command, options->outputs);
  return command;
}

}  // namespace laglab
