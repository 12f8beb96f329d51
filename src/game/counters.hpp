// The counting fields that games share: lives, scores and timers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "wire/schema.hpp"

namespace laglab {

/// The width of an unsigned field that holds up to `highest`.
constexpr int bits_for(Word highest) {
  return std::max(1, static_cast<int>(std::bit_width(static_cast<std::uint32_t>(highest))));
}

/// A life counter wraps, long after anything could still refer to the life of the same number.
inline constexpr int life_bits = 16;
inline constexpr Word life_mask = (1 << life_bits) - 1;

constexpr Word next_life(Word life) { return ((life + 1) | 1) & life_mask; }
constexpr Word ended_life(Word life) { return (life + 1) & life_mask; }

inline constexpr int score_bits = 16;

/// A score is signed, and stops at the top of its field.
constexpr Word raised_score(Word score) { return std::min(score + 1, (1 << (score_bits - 1)) - 1); }

}  // namespace laglab
