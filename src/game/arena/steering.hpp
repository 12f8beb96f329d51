// What arena's scripts share: counting ticks, turning the view and finding a way round boxes.
#pragma once

#include <algorithm>

#include "core/angle.hpp"
#include "core/samplers.hpp"
#include "game/arena/rules.hpp"

namespace laglab::arena {

/// A metre's run. Looking for a way or for an enemy is most of a script's cost.
inline constexpr double seconds_between_looks = 0.125;

/// At least 1.
inline int ticks_in(const Arena& arena, double seconds) {
  return std::max(1, nearest(seconds * arena.tick_rate().hertz()));
}

inline int ticks_between(const Arena& arena, Random& random, double least_seconds,
                         double most_seconds) {
  return ticks_in(arena, sample_uniform(random, least_seconds, most_seconds));
}

/// The most that a view may turn in a tick; always less than half a turn.
inline int turn_per_tick(const Arena& arena, double degrees_a_second) {
  return std::min(angle_from_degrees(degrees_a_second / arena.tick_rate().hertz()),
                  full_turn / 2 - 1);
}

constexpr Angle turned_towards(Angle from, Angle to, int most) {
  return static_cast<Angle>(from + std::clamp(turn_between(from, to), -most, most));
}

/// The least turn from `heading` that has a few metres of clear run ahead of the body: 0 if
/// `heading` has. Turns of the sign of `side` (1 or -1) are tried first.
int turn_to_open_ground(const Arena& arena, ConstRow body, Angle heading, int side);

}  // namespace laglab::arena
