#include "game/arena/rules.hpp"

#include "game/arena/layout.hpp"
#include "game/body_random.hpp"

namespace laglab::arena {

namespace {

// None is 0, so a client that fails to take them from the snapshot is seen to.
constexpr Word starting_health = 100;
constexpr Word starting_armour = 50;
constexpr Word starting_ammunition = 100;
constexpr Word starting_weapon = 1;

}  // namespace

Arena::Arena(const GameSetup& setup)
    : setup_(setup),
      level_(generate_level(setup)),
      level_hash_(level_.hash()),
      tuning_(tuning_for(setup.tick_rate)),
      schema_{input_schema(), {{body_schema(level_.side(), setup.tick_rate), setup.slots}}} {}

void Arena::start_round(World& world) const {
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

void Arena::begin_life(Row body, Slot slot) const {
  const Word next_odd = (body[body_field::life] + 1) | 1;
  body[body_field::life] = next_odd & schema_.body().fields()[body_field::life].highest();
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
  body[body_field::ammunition] = starting_ammunition;
  body[body_field::weapon] = starting_weapon;
}

}  // namespace laglab::arena
