// The fields of arena's bodies and inputs, and their units.
#pragma once

#include <cstddef>

#include "core/maths.hpp"
#include "core/time.hpp"
#include "wire/schema.hpp"

namespace laglab::arena {

/// Without its low 6 bits a position is in steps of 2.5 cm, which is what other players see.
inline constexpr int units_per_metre = 2560;

constexpr Word to_units(double metres) { return nearest(metres * units_per_metre); }

/// Far above any jump from the highest box, and within 16 bits.
inline constexpr Word ceiling = to_units(25);

/// The value of a stick pushed all the way.
inline constexpr Word full_stick = 15;

namespace body_field {
/// x, y and z are the middle of the soles.
enum : std::size_t {
  x,
  y,
  z,
  yaw,
  pitch,
  velocity_x,
  velocity_y,
  velocity_z,
  on_ground,
  generator,
  draws,
  life,
  health,
  armour,
  ammunition,
  weapon,
  /// Ticks until a living body may fire, or until a dead one respawns.
  wait,
  score,
  count
};
}  // namespace body_field

namespace input_field {
/// Positive pitch is up, and positive strafe is to the right.
enum : std::size_t { yaw, pitch, forward, strafe, jump, fire, weapon, walk, count };
}  // namespace input_field

inline Vec3 position_of(ConstRow body) {
  constexpr double metres = 1.0 / units_per_metre;
  return {body[body_field::x] * metres, body[body_field::y] * metres, body[body_field::z] * metres};
}

/// False for the row of an empty slot too, which is all 0.
constexpr bool is_alive(ConstRow body) { return (body[body_field::life] & 1) != 0; }

/// How many units of velocity make 1 m/s: 128 up to 64 Hz, and doubling with the rate from there,
/// so that rounding never takes more than about 1% of a tick's gravity.
int velocity_units(Rate tick_rate);

Schema input_schema();
/// `level_side` is in units, and `longest_wait` in ticks.
Schema body_schema(Word level_side, Rate tick_rate, Word longest_wait);

}  // namespace laglab::arena
