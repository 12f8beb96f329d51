#include "game/bomber/fields.hpp"

#include "core/maths.hpp"
#include "game/counters.hpp"
#include "game/round_clock.hpp"

namespace laglab::bomber {

namespace {

constexpr double cells_a_second = 4;
/// Long enough for the players to see how the round ended.
constexpr Time pause_time = 1s;

Schema body_schema(const Grid& grid, const Timing& timing) {
  constexpr unsigned position = flag::position | flag::predicted;
  constexpr unsigned hidden = flag::owner_only | flag::predicted;
  constexpr double metres = 1.0 / units_per_cell;
  const int cell_bits = bits_for(grid.side());
  const int unit_bits = bits_for(grid.side() * units_per_cell);
  // Others see a body in steps of 1.6 cm.
  return {"player",
          {{"x", unit_bits, position, metres, 11, 6},
           {"y", unit_bits, position, metres, 11, 6},
           {"heading", 2, flag::predicted},
           {"reload", bits_for(timing.reload), hidden, 1, 2},
           {"laid_x", cell_bits, hidden},
           {"laid_y", cell_bits, hidden},
           {"blocked_low", 32, hidden},
           {"blocked_high", 32, hidden},
           {"life", life_bits, flag::life},
           {"wins", score_bits, flag::is_signed}}};
}

}  // namespace

Timing::Timing(Rate tick_rate)
    : stride(nearest(cells_a_second * units_per_cell / tick_rate.hertz())),
      fuse(static_cast<Word>(tick_rate.ticks_covering(fuse_time))),
      blast(static_cast<Word>(tick_rate.ticks_covering(blast_time))),
      reload((fuse + blast) / bombs_a_slot + 1),
      pause(tick_rate.ticks_covering(pause_time)) {}

Schema input_schema() {
  return {"input",
          {{"east", 1}, {"north", 1}, {"west", 1}, {"south", 1}, {"bomb", 1, flag::one_shot}}};
}

GameSchema game_schema(const Grid& grid, const Timing& timing, int slots) {
  const Field x{"x", bits_for(grid.side()), flag::position};
  const Field y{"y", bits_for(grid.side()), flag::position};
  const Field born{"born", born_bits};
  const int arm = bits_for(blast_reach);
  const Schema blast{"blast",
                     {x, y, born, {"east", arm}, {"north", arm}, {"west", arm}, {"south", arm}}};
  return {input_schema(),
          {{body_schema(grid, timing), slots},
           {{"bomb", {x, y, born}}, bombs_a_slot * slots},
           {blast, bombs_a_slot * slots},
           {{"crate", {x, y}}, static_cast<int>(grid.crates().size())},
           round_table(),
           round_table("pause")}};
}

}  // namespace laglab::bomber
