// laglab in your own tests: run a scenario, and read its metrics. Link to laglab::library.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace laglab {

struct RunResult;

/// Dotted keys and their values, as `--set` takes them: {{"network.loss", "5%"}, {"seed", "7"}}.
using Overrides = std::vector<std::pair<std::string, std::string>>;

class FinishedRun {
 public:
  explicit FinishedRun(std::shared_ptr<const RunResult> result) : result_(std::move(result)) {}

  /// Every gate held, and no check broke.
  bool passed() const;

  /// For the room, or for one client. In metres, seconds, bytes, bytes a second, or a share from 0
  /// to 1; NaN with no samples. An unknown name throws std::runtime_error.
  double metric(const std::string& name) const;
  double metric(const std::string& name, const std::string& client) const;

  /// What `laglab run` prints, and what its `--json` writes.
  std::string summary() const;
  std::string json() const;

 private:
  std::shared_ptr<const RunResult> result_;
};

// Each makes one run, and may be called from any thread. Bad input throws std::runtime_error with
// the message that the program would give; so does a `matrix` that `overrides` do not pin.

FinishedRun run_file(const std::string& path, const Overrides& overrides = {});
/// Paths in `yaml` are relative to the working directory.
FinishedRun run_yaml(const std::string& yaml, const Overrides& overrides = {});

/// Lets scenarios name plug-ins and commands from now on, as `--allow-code` does.
void allow_code();

}  // namespace laglab
