// Random links and fault timelines, within bounds.
#pragma once

#include <string>
#include <vector>

#include "study/key_range.hpp"
#include "study/plan.hpp"

namespace laglab {

/// Timed faults end this long before the run does, so that the recovery from them is measured. It
/// covers the second that the client takes to settle its clock, and a slow round trip.
inline constexpr Time recovery_span = 2s;

struct HuntBounds {
  /// Keys that every draw sets. A link key among them is not also drawn from its usual range.
  std::vector<KeyRange> ranges;
  std::vector<Axis> choices;
  /// Keys that the user has set, which are not drawn.
  std::vector<std::string> fixed_keys;
  KeyRange fault_count{"--faults", Unit::number, 0, 3};
  KeyRange fault_length{"--fault-length", Unit::seconds, 0.05, 2};
  /// Names from `fault_kind_names`. Empty is all of them, but no outage if loss has a bound.
  std::vector<std::string> fault_kinds;
  /// Links are drawn only for timed faults, so that every fault ends.
  bool timed_only = false;
};

std::vector<std::string> fault_kind_names();

/// Throws InputError if `bounds` hold what `base` can never take.
void check_bounds(const ScenarioSource& base, const HuntBounds& bounds);

/// `base` is an `editable_source`. `seed` decides the draws and becomes the scenario's. Throws
/// InputError if the values drawn do not go together.
ScenarioSource draw_scenario(const ScenarioSource& base, const HuntBounds& bounds,
                             std::uint64_t seed);

}  // namespace laglab
