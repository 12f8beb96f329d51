#include "game/arena/fields.hpp"

#include "core/angle.hpp"
#include "game/counters.hpp"

namespace laglab::arena {

namespace {

constexpr double degrees = 360.0 / full_turn;
constexpr double metres = 1.0 / units_per_metre;

}  // namespace

int velocity_units(Rate tick_rate) {
  int units = 128;
  while (units < 2 * tick_rate.hertz()) units *= 2;
  return units;
}

// In both schemas, the change_bits suit a player who runs and turns as `roam` does.

Schema input_schema() {
  return {"input",
          {{"yaw", 16, flag::angle, degrees, 4},
           {"pitch", 16, flag::angle, degrees, 3},
           {"forward", 5, flag::is_signed, 1.0 / full_stick},
           {"strafe", 5, flag::is_signed, 1.0 / full_stick},
           {"jump", 1, flag::one_shot},
           {"fire", 1, flag::aimed},
           {"weapon", 3, flag::aimed},
           {"walk", 1}}};
}

Schema body_schema(Word level_side, Rate tick_rate, Word longest_wait) {
  constexpr unsigned position = flag::position | flag::predicted;
  constexpr unsigned view = flag::angle | flag::predicted;
  constexpr unsigned hidden = flag::owner_only | flag::predicted;
  const int side_bits = bits_for(level_side);
  const int units = velocity_units(tick_rate);
  // Up to 64 m/s either way.
  const auto velocity = [&](const char* name, int usual_change) {
    return Field{name, bits_for(64 * units), hidden | flag::is_signed, 1.0 / units,
                 bits_for(usual_change * units)};
  };
  return {"player",
          {{"x", side_bits, position, metres, 13, 6},
           {"y", side_bits, position, metres, 13, 6},
           {"z", bits_for(ceiling), position, metres, 11, 6},
           {"yaw", 16, view, degrees, 12, 7},
           {"pitch", 16, view, degrees, 10, 7},
           velocity("velocity_x", 1),
           velocity("velocity_y", 1),
           velocity("velocity_z", 4),
           {"on_ground", 1, hidden},
           {"generator", 32, hidden | flag::generator_state},
           {"draws", 32, hidden | flag::generator_draws},
           {"life", life_bits, flag::life},
           {"health", 7, flag::owner_only},
           {"armour", 7, flag::owner_only},
           {"ammunition", 7, flag::owner_only},
           {"weapon", 3},
           {"wait", bits_for(longest_wait), flag::owner_only},
           {"score", score_bits, flag::is_signed}}};
}

}  // namespace laglab::arena
