// How a variant fared on each of its checks over all its seeds, in plain words.
#pragma once

#include <string>
#include <vector>

#include "metrics/variants.hpp"

namespace laglab {

/// One gate, or the absence of divergences. Its texts are not yet escaped.
struct CheckVerdict {
  /// Unique in its variant, and the same for any seeds: "inputs.missed <= 1% for pack".
  std::string name;
  /// Those on which it did not go as the scenario expects.
  std::size_t failed_seeds = 0;
  /// The run that came nearest to failing, or failed by most.
  const RunResult* worst = nullptr;
  /// What was found in that run: "2.10%, client pack-3".
  std::string finding;
  bool expects_failure = false;
};

/// How a gate that is expected to fail went: "failed as expected".
std::string expectation_text(const GateResult& gate);

/// Its notes, after one that says so if it is not reproducible.
std::vector<std::string> run_notes(const RunResult& run);

std::size_t failed_runs(VariantRuns runs);
/// Those that neither failed nor had a gate to pass.
std::size_t ungated_runs(VariantRuns runs);
enum class Standing : std::uint8_t { failed, partial, ungated, passed };
/// The first that applies.
Standing standing_of(const Result& result);

/// The name of the metric that it checks.
std::string gated_metric(const GateResult& gate);

/// "20 runs: 18 passed, 2 failed".
std::string run_counts(VariantRuns runs);

/// The gates in order, then the divergences.
std::vector<CheckVerdict> check_verdicts(VariantRuns runs);

/// "failed on 2 of 20 seeds; worst is seed 7: 2.10%, client pack-3".
std::string failure_text(const CheckVerdict& verdict, std::size_t seeds);

}  // namespace laglab
