#include "game/bomber/rules.hpp"

#include "game/bomber/board.hpp"
#include "game/bomber/walker.hpp"
#include "game/counters.hpp"
#include "game/round_clock.hpp"

namespace laglab::bomber {

Bomber::Bomber(const GameSetup& setup)
    : slots_(setup.slots),
      grid_(setup),
      level_hash_(grid_.hash()),
      timing_(setup.tick_rate),
      round_ticks_(round_ticks(setup.rules.round, setup.tick_rate)),
      schema_(game_schema(grid_, timing_, slots_)) {}

void Bomber::start_round(World& world) const {
  for (EntityId id = slots_; id < world.size(); ++id) world.destroy(id);
  world.create(world.id_of(table::round, 0));
  for (const Cell cell : grid_.crates()) {
    const Row crate = world.create(world.id_of(table::crates, grid_.crate_at(cell)));
    crate[thing_field::x] = cell.x;
    crate[thing_field::y] = cell.y;
  }
  const Board board(grid_, timing_, slots_, world);
  for (Slot slot = 0; slot < slots_; ++slot) {
    if (!world.exists(slot)) continue;
    begin_life(world.row(slot), slot);
    board.survey(world.row(slot));
  }
}

void Bomber::add_player(World& world, Slot slot) const {
  const Row body = world.create(slot);
  begin_life(body, slot);
  Board(grid_, timing_, slots_, world).survey(body);
}

void Bomber::step_player(Row body, ConstRow input) const { step_body(grid_, timing_, body, input); }

void Bomber::step_world(World& world, Tick tick) const {
  Board board(grid_, timing_, slots_, world);
  board.place_bombs(tick);
  board.burn(tick);
  for (Slot slot = 0; slot < slots_; ++slot) {
    const Row body = world.row(slot);
    if (!is_alive(body)) continue;
    if (board.is_burning(cell_of_body(body))) {
      body[body_field::life] = ended_life(body[body_field::life]);
    } else {
      board.survey(body);
    }
  }
  if (is_round_over(world, tick)) {
    start_round(world);
  } else if (!world.exists(world.id_of(table::pause, 0))) {
    decide_round(world);
  }
}

void Bomber::begin_life(Row body, Slot slot) const {
  const Cell start = grid_.start_of(slot);
  body[body_field::x] = start.x * units_per_cell;
  body[body_field::y] = start.y * units_per_cell;
  for (const std::size_t field :
       {body_field::heading, body_field::reload, body_field::laid_x, body_field::laid_y}) {
    body[field] = 0;
  }
  body[body_field::life] = next_life(body[body_field::life]);
}

void Bomber::decide_round(World& world) const {
  int dead = 0;
  Row survivor;
  for (Slot slot = 0; slot < slots_; ++slot) {
    if (is_alive(world.row(slot))) {
      if (!survivor.empty()) return;
      survivor = world.row(slot);
    } else if (world.exists(slot)) {
      ++dead;
    }
  }
  if (dead == 0) return;
  if (!survivor.empty()) survivor[body_field::wins] = raised_score(survivor[body_field::wins]);
  world.create(world.id_of(table::pause, 0));
}

bool Bomber::is_round_over(World& world, Tick tick) const {
  const EntityId pause = world.id_of(table::pause, 0);
  if (world.exists(pause)) return advance_round(world.row(pause), tick) >= timing_.pause;
  return advance_round(world.row(world.id_of(table::round, 0)), tick) >= round_ticks_;
}

}  // namespace laglab::bomber
