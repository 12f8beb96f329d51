#include "game/arena/rules.hpp"

#include "game/arena/crowd.hpp"
#include "game/arena/layout.hpp"
#include "game/body_random.hpp"
#include "game/counters.hpp"
#include "game/round_clock.hpp"

namespace laglab::arena {

namespace {

// None is 0, so a client that fails to take them from the snapshot is seen to.
constexpr Word starting_health = 100;
constexpr Word starting_armour = 50;

}  // namespace

Arena::Arena(const GameSetup& setup)
    : setup_(setup),
      level_(generate_level(setup)),
      level_hash_(level_.hash()),
      tuning_(tuning_for(setup.tick_rate)),
      armoury_(setup_, level_),
      round_ticks_(round_ticks(setup.rules.round, setup.tick_rate)),
      schema_{input_schema(),
              {{body_schema(level_.side(), setup.tick_rate, longest_wait(setup)), setup.slots}}} {
  if (has_rounds()) schema_.tables.push_back(round_table());
}

void Arena::start_round(World& world) const {
  if (has_rounds()) world.create(round_id());
  for (Slot slot = 0; slot < setup_.slots; ++slot) {
    if (!world.exists(slot)) continue;
    world.row(slot)[body_field::score] = 0;
    begin_life(world.row(slot), slot);
  }
}

void Arena::add_player(World& world, Slot slot) const {
  const Row body = world.create(slot);
  body[body_field::generator] = body_generator_state(setup_.level_seed, slot, 0);
  begin_life(body, slot);
}

void Arena::step_player(Row body, ConstRow input) const { move_body(level_, tuning_, body, input); }

void Arena::step_world(World& world, Tick tick) const {
  for (Slot slot = 0; slot < setup_.slots; ++slot) {
    const Row body = world.row(slot);
    if (body[body_field::wait] > 0) {
      --body[body_field::wait];
    } else if (!is_alive(body) && world.exists(slot)) {
      begin_life(body, slot);
    }
  }
  if (setup_.rules.player_collision) push_bodies_apart(level_, tuning_, world, setup_.slots);
  if (has_rounds() && advance_round(world.row(round_id()), tick) >= round_ticks_)
    start_round(world);
}

void Arena::begin_life(Row body, Slot slot) const {
  body[body_field::life] = next_life(body[body_field::life]);
  const Spot spot = spawn_spot(level_, setup_.level_seed, slot, body[body_field::life]);
  body[body_field::x] = spot.x;
  body[body_field::y] = spot.y;
  for (const std::size_t field :
       {body_field::z, body_field::yaw, body_field::pitch, body_field::velocity_x,
        body_field::velocity_y, body_field::velocity_z}) {
    body[field] = 0;
  }
  body[body_field::on_ground] = 1;
  body[body_field::health] = starting_health;
  body[body_field::armour] = starting_armour;
  body[body_field::ammunition] = full_ammunition;
  body[body_field::weapon] = weapon_number::rifle;
  body[body_field::wait] = 0;
}

}  // namespace laglab::arena
