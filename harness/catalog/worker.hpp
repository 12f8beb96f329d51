// Runs a function in a fresh process, where users' code may crash, hang or print without harm.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/time.hpp"
#include "plugin/call_log.hpp"

namespace laglab {

/// The work crashed or hung, or a plug-in broke its contract.
class WorkerFailure : public std::runtime_error {
 public:
  WorkerFailure(std::string kind, std::string where, const std::string& message, Time time)
      : std::runtime_error(message),
        name(std::move(kind)),
        field(std::move(where)),
        reached(time) {}

  /// As in a divergence.
  std::string name;
  std::string field;
  /// What `note_progress` was last told.
  Time reached;
};

using WorkerOutput = std::function<void(std::string_view)>;
using Work = std::function<std::string(const WorkerOutput&)>;

struct Supervision {
  /// Real time without progress, output or a logged call.
  Time timeout{};
  /// Takes what the work gives to its output, as it comes.
  WorkerOutput take;
  /// Called many times a second with how far the work is. It may throw, which ends the worker.
  std::function<void(Time)> watch;
};

/// Returns what `work` returns, and passes on its InputError, IoError or std::bad_alloc. Any other
/// end is a WorkerFailure. The worker is a copy of this process with an empty standard input, whose
/// standard output goes to standard error. It and its children are gone when this returns.
std::string run_in_worker(const Work& work, const Supervision& supervision);

bool is_in_worker();
/// In a worker, says how much time has been simulated. Elsewhere it does nothing.
void note_progress(Time reached);
/// Only for a worker.
CallLog& worker_calls();

}  // namespace laglab
