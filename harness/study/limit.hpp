// Finds the values of one key at which a scenario's gates begin to fail.
#pragma once

#include <vector>

#include "study/key_range.hpp"
#include "study/runner.hpp"

namespace laglab {

struct LimitQuestion {
  ScenarioSource source;
  /// The other keys to set.
  Params overrides;
  /// Those of them that tell this question from the others.
  Params swept;
  KeyRange range;
  std::uint64_t first_seed = 1;
  std::uint64_t seeds = 1;
};

/// One value, over all the seeds.
struct LimitProbe {
  double value = 0;
  std::vector<RunResult> runs;

  std::size_t failures() const;
  bool passed() const { return failures() == 0; }
};

struct LimitAnswer {
  /// In order of value.
  std::vector<LimitProbe> probes;
  bool interrupted = false;
  /// After an interrupt, the runs of values that lack some seeds and so have not been shown to
  /// pass.
  std::vector<RunResult> undecided;

  /// Each probe whose verdict differs from the one before it, so that a limit lies between them.
  /// More than one means that the response is not monotonic.
  std::vector<std::size_t> turns() const;
  bool always_fails() const;
};

/// `options.axes` holds one range. There is a question for each variant that the other axes and
/// the scenario's `matrix` make. Throws InputError if one has no gate or refuses an end of the
/// range.
std::vector<LimitQuestion> limit_questions(const ScenarioSource& source, PlanOptions options);

/// Scans the range, then bisects wherever the verdict turns. A value passes if all its seeds do.
LimitAnswer find_limits(const LimitQuestion& question, const RunnerOptions& options);

}  // namespace laglab
