// What a body knows of the crates and bombs near it. Prediction sees nothing but the body, so
// `step_world` copies these into two of its predicted fields, a bit for each cell.
#pragma once

#include <cstdint>

#include "game/bomber/fields.hpp"

namespace laglab::bomber {

/// A cell's bit follows from its coordinates modulo this, so the window needs no origin and a
/// predicted body can walk on through it.
inline constexpr Word window_side = 8;
/// The window reaches this far west and south of the body's cell, and one cell further the other
/// ways. A client can run at least 0.6 s ahead of its last snapshot before it meets the edge.
inline constexpr Word window_reach = 3;

constexpr int blocked_bit(Cell cell) {
  return (cell.y & (window_side - 1)) * window_side + (cell.x & (window_side - 1));
}

constexpr std::uint64_t blocked_cells(ConstRow body) {
  return static_cast<std::uint64_t>(body[body_field::blocked_high]) << 32 |
         static_cast<std::uint32_t>(body[body_field::blocked_low]);
}

constexpr void set_blocked(Row body, std::uint64_t cells) {
  body[body_field::blocked_low] = static_cast<Word>(cells);
  body[body_field::blocked_high] = static_cast<Word>(cells >> 32);
}

constexpr bool is_blocked(ConstRow body, Cell cell) {
  return (blocked_cells(body) >> blocked_bit(cell) & 1) != 0;
}

constexpr void note_blocked(Row body, Cell cell) {
  set_blocked(body, blocked_cells(body) | std::uint64_t{1} << blocked_bit(cell));
}

}  // namespace laglab::bomber
