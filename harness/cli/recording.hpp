// `--record`: writing a replay of the one run that a command makes.
#pragma once

#include <optional>

#include "cli/commands.hpp"
#include "report/outputs.hpp"
#include "study/runner.hpp"

namespace laglab {

struct RecordOptions {
  std::optional<std::string> path;
  /// Empty is the first client.
  std::optional<std::string> peer;
};

void add_record_options(CommandSpec& command, RecordOptions& options);

/// Makes `runner` write the replay, if one is asked for. Throws at once if that cannot be done.
void arrange_recording(const RecordOptions& options, const Plan& plan, const Outputs& outputs,
                       RunnerOptions& runner);

}  // namespace laglab
