// How each family of metrics is read from a client's tally, and pooled for the room.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "metrics/registry.hpp"
#include "metrics/tally.hpp"

namespace laglab {

/// A client's value is `amount / among`, and has no samples when `among` is 0.
struct Fraction {
  double amount = 0;
  double among = 1;
};

enum class Pooling : std::uint8_t {
  /// Counts.
  sum,
  /// Shares: all the amounts over all that they are among.
  ratio,
  /// Rates.
  mean_per_client,
  /// The worst client.
  max,
};

struct Definition {
  /// Without ".*" for a distribution.
  std::string name;
  Unit unit;
  Better better;
  std::string meaning;
  /// A distribution has `samples`; any other metric has `read` and `pooling`.
  std::function<const Histogram&(const Tally&)> samples;
  std::function<Fraction(const Tally&)> read;
  Pooling pooling = Pooling::sum;
  /// Empty takes the one that suits the unit.
  std::optional<Tolerance> tolerance;
  /// The endings of its headline metrics: ".p99", or "" for one that is not a distribution.
  std::vector<std::string> headlines;
  /// These two are as in Metric.
  std::string counted_by;
  Vantage vantage = Vantage::both_ends;
};

const std::vector<Definition>& metric_definitions();

}  // namespace laglab
