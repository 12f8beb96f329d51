// swarm's input and tables.
#pragma once

#include <cstddef>

#include "game/world.hpp"

namespace laglab::swarm {

/// Above this a room sends only what is near a player's body, and a commander is nowhere.
inline constexpr int most_commanders = 32;
inline constexpr int squads_a_slot = 8;
/// A stride is still 16 steps at 1,000 Hz.
inline constexpr Word steps_per_metre = 4096;
/// An order's place runs from 0 to this along each side of the map.
inline constexpr Word far_edge = 255;
inline constexpr Word full_health = 40;

namespace table {
/// Unit n is in squad n modulo the number of squads, and squad n is slot n's, modulo the slots.
enum : std::size_t { commanders, squads, units };
}  // namespace table

namespace order {
/// A moving unit ignores enemies; an attacking one stops to fight them.
enum : Word { none, move, attack, hold };
}  // namespace order

namespace input_field {
enum : std::size_t { order, squad, x, y, count };
}  // namespace input_field

namespace body_field {
/// The first four are the last input that gave an order, for `step_world` to carry out.
enum : std::size_t { order, squad, x, y, life, kills };
}  // namespace body_field

namespace squad_field {
enum : std::size_t { order, x, y };
}  // namespace squad_field

namespace unit_field {
/// `fell` is the low 32 bits of the tick on which it died.
enum : std::size_t { x, y, health, engaged, life, fell };
}  // namespace unit_field

constexpr bool is_alive(ConstRow unit) { return (unit[unit_field::life] & 1) != 0; }

Schema input_schema();
GameSchema game_schema(Word side, int slots, int units);

}  // namespace laglab::swarm
