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

struct BlockedBit {
  std::size_t field;
  Word mask;
};

constexpr BlockedBit blocked_bit(Cell cell) {
  const int bit = (cell.y & (window_side - 1)) * window_side + (cell.x & (window_side - 1));
  return {body_field::blocked_low + bit / 32, static_cast<Word>(std::uint32_t{1} << (bit % 32))};
}

constexpr bool is_blocked(ConstRow body, Cell cell) {
  return (body[blocked_bit(cell).field] & blocked_bit(cell).mask) != 0;
}

constexpr void note_blocked(Row body, Cell cell) {
  body[blocked_bit(cell).field] |= blocked_bit(cell).mask;
}

}  // namespace laglab::bomber
