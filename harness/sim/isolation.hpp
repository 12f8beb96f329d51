// Keeps users' libraries out of this process: each run that loads one has a worker of its own.
#pragma once

#include "catalog/worker.hpp"
#include "sim/simulate.hpp"

namespace laglab {

/// It names a plug-in, and this process is not yet a worker.
bool needs_worker(const Scenario& scenario);

/// Does `work` in a worker if the scenario needs one, and otherwise here. Throws WorkerFailure.
std::string isolated(const Scenario& scenario, const Work& work, const WorkerOutput& take = {});

/// Makes a run in a worker. One that ends there early comes back as its `broken_run`.
RunResult run_isolated(const Scenario& scenario, std::uint64_t seed,
                       const std::function<RunResult()>& run,
                       const std::function<void(Time)>& advanced);

/// A run with no samples, and the failure as its divergence.
RunResult broken_run(const Scenario& scenario, std::uint64_t seed, const WorkerFailure& failure);
inline bool is_broken(const RunResult& run) {
  return run.runs_code() && run.digest == 0 && run.divergences.size() == 1;
}

/// Whether the two agree in all that a result file holds.
bool is_same_run(const RunResult& first, const RunResult& second);

}  // namespace laglab
