// What runs produce, and all that any report is drawn from.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/time.hpp"
#include "metrics/detail.hpp"
#include "metrics/findings.hpp"
#include "metrics/metric_values.hpp"

namespace laglab {

struct ClientResult {
  std::string name;
  MetricValues metrics;
  /// A spectator, or a client that has gone, cannot fail a gate by having no samples. It is not
  /// saved.
  bool is_playing = true;
};

struct GateResult {
  /// As in the scenario, tidied: "bandwidth.down.wire <= 4kB/s".
  std::string check;
  /// Whether the limit held, whatever was expected.
  bool passed = false;
  /// The worst client's value, or the room's; `no_samples` if that client had none.
  double value = no_samples;
  /// The worst client; empty for a gate over the room.
  std::string client;
  /// Whom the gate applies to, as in the scenario: "pack", "room", or empty for every client.
  std::string scope;
  bool expected_to_fail = false;

  /// Having no samples is never the failure that was expected.
  bool is_as_expected() const { return expected_to_fail ? !passed && !std::isnan(value) : passed; }
};

/// A broken check.
struct Divergence {
  std::string name;
  Tick tick = 0;
  std::string client;
  std::string field;
  /// A sentence on what was found.
  std::string message;
  bool expected = false;
};

/// Scenario keys and the values that this run gave them, in order.
using Params = std::vector<std::pair<std::string, std::string>>;

struct RunResult {
  std::string scenario;
  /// The scenario's path as the user gave it, for the command that reproduces the run.
  std::string file;
  std::uint64_t seed = 0;
  Params params;
  /// The effective scenario as JSON text, shared between the seeds of one variant.
  std::shared_ptr<const std::string> settings;
  /// How far `synctest` rolled back; 0 for a run over a network.
  std::size_t synctest_depth = 0;
  bool passed = false;
  std::uint64_t digest = 0;
  MetricValues metrics;
  std::vector<ClientResult> clients;
  std::vector<GateResult> gates;
  std::vector<Divergence> divergences;
  /// The names of those that were expected and did not happen.
  std::vector<std::string> missing_divergences;
  /// Sentences on the likely causes of its corrections, and their remedies.
  std::vector<std::string> advice;
  /// Kept for the first and the worst seed of a variant.
  std::shared_ptr<const Detail> detail;
  /// Tells apart runs of one name that came from different places: a saved result's file name.
  std::string source;
  /// It ran on real sockets and clocks, so its seed does not reproduce it.
  bool live = false;
  /// Sentences on how a live run was measured, and on what it met.
  std::vector<std::string> notes;

  /// Those that happened unexpectedly, and those that were expected in vain.
  std::size_t wrong_divergences() const {
    return std::ranges::count(divergences, false, &Divergence::expected) +
           missing_divergences.size();
  }
  /// Its scenario names a plug-in or a command.
  bool runs_code() const {
    return settings && (settings->find(R"("game":{)") != std::string::npos ||
                        settings->find(R"("model":{)") != std::string::npos);
  }
  /// Nothing was asked of it, and no check broke.
  bool is_ungated() const {
    return passed && gates.empty() && divergences.empty() && synctest_depth == 0;
  }
};

/// One part of a study: runs `index - 1`, `index - 1 + count` and so on.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
  /// A hash of the whole plan, and its number of runs.
  std::uint64_t study = 0;
  std::size_t study_runs = 0;
};

struct Result {
  std::vector<RunResult> runs;
  /// It was interrupted, and holds only the runs that had finished.
  bool partial = false;
  std::optional<Shard> shard;
  std::optional<BaselineVerdict> baseline;
  std::vector<Contrast> contrasts;
  std::vector<FoundLimit> limits;
};

}  // namespace laglab
