// Parts of a peer that can be tried alone. Whole sessions are in tests/sim.
#include <doctest/doctest.h>

#include <set>

#include "core/random.hpp"
#include "game/bomber/bomber.hpp"
#include "netcode/peer/eyes.hpp"
#include "netcode/peer/peer_tick.hpp"
#include "netcode/peer/saved_states.hpp"

using namespace laglab;

TEST_CASE("each player sees all but its own body in order of id whoever else is there or looks") {
  constexpr int slots = 6;
  const auto game = bomber_kind().make({.slots = slots});
  Eyes eyes(game->schema());
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    World world = starting_world(*game);
    for (Slot slot = 0; slot < slots; ++slot) {
      if (random.below(3) > 0) game->add_player(world, slot);
    }
    eyes.look(world);
    for (Slot slot = random.between(0, 2); slot < slots; slot += random.between(1, 2)) {
      std::vector<EntityId> expected;
      for (EntityId id = 0; id < world.size(); ++id) {
        const Schema& type = game->schema().tables[world.table_of(id)].schema;
        if (id != slot && world.exists(id) && type.has_position()) expected.push_back(id);
      }
      const Senses senses = eyes.senses_of(slot, 1s);
      CHECK(std::ranges::equal(senses.others, expected, {}, &Pose::id));
      CHECK(senses.body.empty() == !world.exists(slot));
    }
  }
}

TEST_CASE("saved states take the room of those that are held and not of the whole span") {
  SavedStates states(100);
  std::set<const Word*> places;
  for (Word tick = 0; tick < 1000; ++tick) {
    states.save(tick, std::vector{tick, -tick});
    places.insert(states[tick].data());
    if (tick < 2) continue;
    CHECK(same_row(states[tick - 2], std::vector{tick - 2, 2 - tick}));
    states.forget(tick - 2);
  }
  CHECK(places.size() == 3);
}
