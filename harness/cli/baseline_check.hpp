// `--baseline`, `--tolerance` and `--save-baseline`, for the commands that produce a result.
#pragma once

#include <optional>

#include "cli/commands.hpp"
#include "report/outputs.hpp"
#include "study/baseline.hpp"

namespace laglab {

struct BaselineOptions {
  std::optional<std::string> file;
  std::vector<std::string> tolerances;
  std::optional<std::string> save_as;
};

void add_baseline_options(CommandSpec& command, BaselineOptions& options);

class BaselineCheck {
 public:
  /// Reads the baseline and tries every path, so that a mistake shows before any work is done.
  BaselineCheck(const BaselineOptions& options, std::vector<OutputRequest> outputs,
                const std::vector<std::string>& inputs);

  /// Judges `result`, presents it, and then saves it as a baseline if that was asked for.
  ExitStatus conclude(Result result, const Outputs& outputs, const Invocation& invocation) const;

 private:
  BaselineOptions options_;
  Tolerances tolerances_;
  Result baseline_;
  std::optional<Outputs> saved_;
};

}  // namespace laglab
