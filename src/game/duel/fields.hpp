// duel's input and tables, and how a fighter's stance is packed into one word.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game/world.hpp"

namespace laglab::duel {

inline constexpr int most_fighters = 8;
/// A walking stride is still 12 units at 1,000 Hz.
inline constexpr Word units_per_metre = 4096;
inline constexpr Word jump_height = 3 * units_per_metre / 2;
inline constexpr Word full_stick = 127;
inline constexpr Word full_health = 100;

constexpr Word centimetres(Word count) { return count * units_per_metre / 100; }

namespace table {
enum : std::size_t { fighters, round };
}  // namespace table

namespace input_field {
/// The attacks are in the order of `Action`.
enum : std::size_t { walk, jump, crouch, dash, block, punch, kick, sweep, smash, count };
}  // namespace input_field

namespace body_field {
enum : std::size_t { x, y, stance, health, life, wins, count };
}  // namespace body_field

namespace round_field {
/// `began` is the low 32 bits of the tick on which the phase began.
enum : std::size_t { phase, began };
}  // namespace round_field

namespace phase {
enum : Word { starting, fighting, decided };
}  // namespace phase

enum class Action : std::uint8_t {
  stand,
  crouch,
  block_high,
  block_low,
  stunned,
  punch,
  kick,
  sweep,
  smash
};

struct Stance {
  /// Holds a second at 1,000 Hz, which is longer than any action or jump.
  static constexpr int timer_bits = 10;
  static constexpr int bits = 2 * timer_bits + 6;

  static constexpr Stance of(ConstRow body) {
    constexpr Word timer_mask = (1 << timer_bits) - 1;
    const Word word = body[body_field::stance];
    const Word rest = word >> (2 * timer_bits);
    return {word & timer_mask, (word >> timer_bits) & timer_mask, static_cast<Action>(rest & 15),
            (rest & 16) != 0, (rest & 32) != 0};
  }

  constexpr Word packed() const {
    const Word rest = static_cast<Word>(action) | (faces_left ? 16 : 0) | (strikes ? 32 : 0);
    return busy | (airborne << timer_bits) | (rest << (2 * timer_bits));
  }

  constexpr Word forward() const { return faces_left ? -1 : 1; }

  /// Ticks until it may act again, and until it lands.
  Word busy = 0;
  Word airborne = 0;
  Action action = Action::stand;
  bool faces_left = false;
  /// A blow that `step_player` began and `step_world` has yet to land.
  bool strikes = false;
};

/// False for the row of an empty slot too, which is all 0.
constexpr bool is_alive(ConstRow body) { return (body[body_field::life] & 1) != 0; }

Schema input_schema();
GameSchema game_schema(Word stage_width, int slots);

}  // namespace laglab::duel
