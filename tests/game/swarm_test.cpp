#include "game/swarm/swarm.hpp"

#include <doctest/doctest.h>

#include "game/match.hpp"
#include "game/swarm/fields.hpp"

namespace laglab::swarm {
namespace {

struct War : test::Match {
  explicit War(int units, std::string_view script = "idle")
      : Match(swarm_kind(), {.slots = 2, .level_size = 50, .rules = {.units = units}}, {script}) {}

  EntityId unit(int index) const { return world.id_of(table::units, index); }
  Word kills(Slot slot) const { return world.row(slot)[body_field::kills]; }
};

TEST_CASE("an order moves its own squad alone and lasts") {
  War war(32);
  const std::vector<Pose> start = war.poses();
  war.inputs[1] = {order::move, 2, 0, far_edge * 4 / 5};
  war.run(1);
  war.inputs[1] = {0, 0, 0, 0};
  war.run(59);
  for (int index = 0; index < 32; ++index) {
    const double moved = start[index].position.x - war.position(war.unit(index)).x;
    CHECK(moved == doctest::Approx(index % 16 == 5 ? 4 : 0).epsilon(0.01));
  }
}

TEST_CASE("units that meet fight unless they were told to move") {
  for (const Word given : {order::move, order::attack}) {
    War war(2);
    war.inputs[0] = {given, 0, 128, 128};
    war.inputs[1] = {order::move, 0, 128, 128};
    while (war.tick < 600 && war.kills(0) == 0) war.run(1);
    CHECK(war.kills(0) == (given == order::attack ? 1 : 0));
    CHECK(war.kills(1) == 0);
    if (given == order::move) continue;
    war.run(119);
    CHECK_FALSE(war.is_alive(war.unit(1)));
    war.run(1);
    CHECK(war.is_alive(war.unit(1)));
    CHECK(war.position(war.unit(1)).x == doctest::Approx(40).epsilon(0.02));
  }
}

TEST_CASE("commanders fight a war with few changes of input") {
  War war(80, "command");
  int changes = 0;
  bool in_range = true;
  for (int tick = 0; tick < 60 * 30; ++tick) {
    const std::vector<Word> before = war.inputs[0];
    war.play();
    changes += war.inputs[0] != before ? 1 : 0;
    in_range = in_range && war.is_in_range();
  }
  CHECK(in_range);
  CHECK(changes == doctest::Approx(30).epsilon(0.2));
  CHECK(std::min(war.kills(0), war.kills(1)) > 10);
  CHECK_FALSE(war.game->schema().body().has_position());
  CHECK(War(800).game->schema().input.hash() == war.game->schema().input.hash());
}

}  // namespace
}  // namespace laglab::swarm
