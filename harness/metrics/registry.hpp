// Every metric's name, unit, better direction and definition.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/units.hpp"

namespace laglab {

enum class Better : std::uint8_t { lower, higher, neither };

/// The least that must be seen to measure a metric. Each takes in those before it.
enum class Vantage : std::uint8_t {
  /// The datagrams, as a proxy sees them.
  traffic,
  client,
  both_ends,
};

/// A user's own metric is this and a name. It is a plain number, and a count unless it ends as a
/// distribution's members do, so a gate or a saved result can be read without running the code.
inline constexpr std::string_view custom_prefix = "custom.";

/// How much worse than its baseline a value may be: the larger of the two.
struct Tolerance {
  /// Of the baseline's value.
  double share = 0;
  /// In the metric's unit, so that a baseline near 0 leaves some room.
  double floor = 0;
};

struct Metric {
  /// In full: "prediction.error.p99".
  std::string name;
  /// The name that its definition is listed under: "prediction.error.*", or the same as `name`.
  std::string family;
  Unit unit = Unit::number;
  Better better = Better::neither;
  std::string definition;
  Tolerance tolerance;
  /// One of the few that a comparison tests unless told otherwise.
  bool headline = false;
  /// For the sizes of unwelcome events, the metric that counts them.
  std::string counted_by;
  Vantage vantage = Vantage::both_ends;

  bool is_custom() const { return name.starts_with(custom_prefix); }
};

/// In the order in which results list them.
const std::vector<Metric>& all_metrics();

/// Of the part after `custom_prefix`, with no ending.
bool is_custom_name(std::string_view name);
/// Whether the name ends in ".mean", ".p99" or the like.
bool is_of_samples(std::string_view name);

/// Null when there is no such metric. Every well-formed custom metric exists.
const Metric* find_metric(std::string_view name);
/// Whether the metric, which exists, can be measured from `vantage`.
bool is_seen_from(Vantage vantage, std::string_view name);

/// A plain number for a metric that this version lacks, as a saved result may name one.
Unit unit_of_metric(std::string_view name);

/// By name, by the start of a name ("rtt") or by a pattern ("*.p99"). Throws InputError for none.
std::vector<const Metric*> metrics_matching(std::string_view pattern);

}  // namespace laglab
