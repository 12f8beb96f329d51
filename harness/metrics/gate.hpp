// A limit on a metric, and its verdict on a run.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/result.hpp"

namespace laglab {

enum class Comparison : std::uint8_t { less, at_most, equal, not_equal, at_least, greater };

struct Gate {
  /// The tidied text of the check.
  std::string check;
  std::string metric;
  Comparison comparison = Comparison::at_most;
  double limit = 0;
  /// Judge the pooled value, not each client's.
  bool over_room = false;
  /// The indices of the clients that it applies to.
  std::vector<int> clients;
  /// Becomes `GateResult::scope`.
  std::string scope;
  bool expected_to_fail = false;
};

/// Reads "METRIC OP VALUE", leaving `clients` and `scope` empty. Throws InputError on an unknown
/// metric or a wrong unit; the caller adds where the text stood.
Gate parse_gate(std::string_view text);

/// Fills `run.gates` and `run.passed` from its metrics and divergences.
void apply_gates(const std::vector<Gate>& gates, RunResult& run,
                 const std::vector<std::string>& expected_divergences = {});

}  // namespace laglab
