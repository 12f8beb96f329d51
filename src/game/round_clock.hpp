// The entity that times a round. It holds the round's first tick, so it changes only once a round.
#pragma once

#include <cstdint>

#include "core/time.hpp"
#include "game/world.hpp"

namespace laglab {

namespace round_field {
/// `began` is the low 32 bits of a tick, and means nothing until `running` is set.
enum : std::size_t { running, began };
}  // namespace round_field

/// Creating its one entity starts a round, at the next tick.
inline Table round_table(const char* name = "round") {
  return {{name, {{"running", 1}, {"began", 32}}}, 1};
}

/// Counts `tick` into the round, and returns how many ticks the round has now had.
inline Tick advance_round(Row round, Tick tick) {
  if (round[round_field::running] == 0) {
    round[round_field::running] = 1;
    round[round_field::began] = static_cast<Word>(tick);
  }
  return Tick{static_cast<std::uint32_t>(tick - round[round_field::began])} + 1;
}

/// A round's length in ticks; for `never`, more than any run has.
inline Tick round_ticks(Time round, Rate tick_rate) {
  return round == never ? INT64_MAX : tick_rate.ticks_covering(round);
}

}  // namespace laglab
