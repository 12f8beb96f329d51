// What setting runs against other runs has shown. Reports draw these beside the runs themselves.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "metrics/metric_values.hpp"

namespace laglab {

enum class Shift : std::uint8_t {
  /// Every pair of runs matches exactly.
  identical,
  /// No difference is shown: "~".
  unclear,
  better,
  worse,
  /// A difference in a metric that has no better direction.
  changed,
};

/// One metric of the room, over runs paired by seed.
struct MetricShift {
  std::string metric;
  Shift shift = Shift::unclear;
  /// Means over the seeds.
  double base = no_samples;
  double value = no_samples;
  /// `value - base`, and its 95% interval; the ends are infinite when the seeds are too few.
  double change = no_samples;
  double low = no_samples;
  double high = no_samples;
  /// Corrected for the number of metrics.
  double p = no_samples;
  /// The seed at which the new side did worst against the base.
  std::uint64_t worst_seed = 0;
  /// Seeds left out of the test because only one side has samples.
  int one_sided = 0;
};

/// One side against the base.
struct Contrast {
  /// As `variant_label` gives them.
  std::string base;
  std::string other;
  int seeds = 0;
  /// The fewest with which any difference could be shown; above `seeds` when they are too few.
  int seeds_needed = 0;
  std::vector<MetricShift> metrics;
};

/// Two neighbouring values of a key, in its unit, between which the gates' verdict turns.
struct LimitTurn {
  double holds_at = 0;
  double fails_at = 0;
};

/// What one search of `limit` came to.
struct FoundLimit {
  std::string key;
  /// The swept keys that tell this search from the others.
  std::vector<std::pair<std::string, std::string>> params;
  /// None if there is no limit, and several if the response is not monotonic.
  std::vector<LimitTurn> turns;
  /// The same in words, as lines.
  std::vector<std::string> conclusion;
};

struct Regression {
  /// As `variant_label` gives it.
  std::string variant;
  std::uint64_t seed = 0;
  std::string metric;
  /// Empty for the room.
  std::string client;
  double baseline = no_samples;
  double value = no_samples;
  /// The worst value that would have passed.
  double allowed = no_samples;
};

struct BaselineVerdict {
  std::string file;
  int runs_compared = 0;
  std::vector<Regression> regressions;
  /// Sentences on runs that the baseline lacks, or has under other settings.
  std::vector<std::string> mismatches;
  bool passed = true;
};

}  // namespace laglab
