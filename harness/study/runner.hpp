// Runs a plan on several threads. The result does not depend on how many, or on sharding.
#pragma once

#include <functional>
#include <optional>

#include "metrics/result.hpp"
#include "sim/simulate.hpp"
#include "study/plan.hpp"

namespace laglab {

struct RunnerOptions {
  /// 0 is one for each core.
  unsigned jobs = 0;
  /// Only its `index` and `count` are read.
  std::optional<Shard> shard;
  /// Record `detail` for the first and the worst seed of each variant.
  bool detail = false;
  /// Makes one run, on any of the threads.
  std::function<RunResult(const Scenario&, std::uint64_t seed, const Watching&)> run = simulate;
  /// Called on the calling thread about ten times a second, with the share done from 0 to 1.
  std::function<void(std::size_t runs_done, std::size_t runs, double share)> progress;
};

/// After an interrupt it returns at once with the finished runs, marked `partial`.
Result run_plan(const Plan& plan, const RunnerOptions& options);

}  // namespace laglab
