// The generator that a body carries in two of its fields, so that prediction replays its draws.
#pragma once

#include <cstdint>

#include "core/hash.hpp"
#include "game/world.hpp"

namespace laglab {

inline constexpr std::uint32_t body_generator_step = golden_step >> 32;

/// The state of an undisturbed generator after `draws` draws. It lets snapshots carry the count
/// alone.
constexpr Word body_generator_state(std::uint64_t level_seed, Slot slot, Word draws) {
  const auto first = static_cast<std::uint32_t>(hash_combine(level_seed, slot));
  return static_cast<Word>(first + static_cast<std::uint32_t>(draws) * body_generator_step);
}

constexpr std::uint32_t draw_from_body(Word& state, Word& draws) {
  state = static_cast<Word>(static_cast<std::uint32_t>(state) + body_generator_step);
  draws = static_cast<Word>(static_cast<std::uint32_t>(draws) + 1);
  return static_cast<std::uint32_t>(scramble(static_cast<std::uint32_t>(state)));
}

}  // namespace laglab
