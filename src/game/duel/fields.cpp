#include "game/duel/fields.hpp"

#include "game/counters.hpp"

namespace laglab::duel {

Schema input_schema() {
  return {"input",
          {{"walk", 8, flag::is_signed, 1.0 / full_stick},
           {"jump", 1},
           {"crouch", 1},
           {"dash", 1},
           {"block", 1},
           {"punch", 1},
           {"kick", 1},
           {"sweep", 1},
           {"smash", 1}}};
}

GameSchema game_schema(Word stage_width, int slots) {
  constexpr unsigned position = flag::position | flag::predicted;
  constexpr double metres = 1.0 / units_per_metre;
  // Others see a fighter in steps of 0.8 cm.
  const Schema fighter{"fighter",
                       {{"x", bits_for(stage_width), position, metres, 12, 5},
                        {"y", bits_for(jump_height), position, metres, 12, 5},
                        {"stance", Stance::bits, flag::predicted, 1, 14},
                        {"health", bits_for(full_health)},
                        {"life", life_bits, flag::life},
                        {"wins", score_bits, flag::is_signed}}};
  return {input_schema(), {{fighter, slots}, {{"round", {{"phase", 2}, {"began", 32}}}, 1}}};
}

}  // namespace laglab::duel
