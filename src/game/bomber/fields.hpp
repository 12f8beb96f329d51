// bomber's tables and their fields, and the timing that sizes them.
#pragma once

#include <cstddef>

#include "game/bomber/grid.hpp"

namespace laglab::bomber {

/// A body is in the middle of a cell when its coordinates are multiples of this. A stride is still
/// 16 units at 1,000 Hz.
inline constexpr Word units_per_cell = 4096;
/// How many cells a blast reaches each way.
inline constexpr Word blast_reach = 2;
inline constexpr int bombs_a_slot = 2;
/// Time to run 8 cells, where 3 lead out of any blast.
inline constexpr Time fuse_time = 2s;
inline constexpr Time blast_time = 400ms;

/// In ticks, and in units a tick.
struct Timing {
  explicit Timing(Rate tick_rate);

  Word stride;
  Word fuse;
  Word blast;
  /// Between a body's bombs: long enough that it always has a row free for the next.
  Word reload;
  /// From the deciding death to the next round.
  Tick pause;
};

namespace table {
/// Bomb n and blast n belong to slot n / `bombs_a_slot`. The pause exists once a round is decided.
enum : std::size_t { bodies, bombs, blasts, crates, round, pause };
}  // namespace table

namespace input_field {
/// The first four are the directions.
enum : std::size_t { east, north, west, south, bomb, count };
}  // namespace input_field

namespace body_field {
enum : std::size_t {
  x,
  y,
  /// The direction in which it last set off.
  heading,
  /// Ticks until it may lay a bomb.
  reload,
  /// The cell of a bomb that `step_player` laid and `step_world` has yet to create; else 0.
  laid_x,
  laid_y,
  /// See surroundings.hpp.
  blocked_low,
  blocked_high,
  life,
  wins,
  count
};
}  // namespace body_field

namespace thing_field {
/// A crate has the first two, in cells. A bomb adds the low bits of the tick that made it, so it
/// never changes. A blast adds how far it reaches in each direction.
enum : std::size_t { x, y, born, first_arm };
}  // namespace thing_field

inline constexpr int born_bits = 16;

inline Cell cell_of_thing(ConstRow thing) { return {thing[thing_field::x], thing[thing_field::y]}; }

/// The cell that most of a body is in.
inline Cell cell_of_body(ConstRow body) {
  return {(body[body_field::x] + units_per_cell / 2) / units_per_cell,
          (body[body_field::y] + units_per_cell / 2) / units_per_cell};
}

/// False for the row of an empty slot too, which is all 0.
constexpr bool is_alive(ConstRow body) { return (body[body_field::life] & 1) != 0; }

Schema input_schema();
GameSchema game_schema(const Grid& grid, const Timing& timing, int slots);

}  // namespace laglab::bomber
