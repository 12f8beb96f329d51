// `--record`: writing a replay of the one run that a command makes.
#pragma once

#include <cstdio>
#include <memory>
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

/// The run writes to a file with no name, so that a plug-in that crashes leaves nothing behind.
class Recording {
 public:
  /// Makes `runner` record, if a replay is asked for. Throws at once if that cannot be done.
  Recording(const RecordOptions& options, const Plan& plan, const Outputs& outputs,
            RunnerOptions& runner);

  /// Writes the replay to its path, if the run came to its end.
  void save(const Result& result) const;

 private:
  std::optional<OutputFile> file_;
  std::shared_ptr<std::FILE> spool_;
};

}  // namespace laglab
