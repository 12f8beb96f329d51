// The ways in which a simulated client can try to cheat the built-in room.
#pragma once

#include <cstdint>

namespace laglab {

/// The two `stolen` ones hold the real secret, and are the controls of the `forged` ones.
enum class Cheat : std::uint8_t {
  none,
  speed_hack,
  oversize,
  flood,
  backdated_shots,
  garbage,
  forged_token,
  stolen_token,
  forged_key,
  stolen_key
};

/// Whether it is aimed at another player.
constexpr bool needs_victim(Cheat cheat) { return cheat >= Cheat::forged_token; }

}  // namespace laglab
