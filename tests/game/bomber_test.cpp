// bomber's walking, bombs, rounds and script, and what prediction can know of them.
#include "game/bomber/bomber.hpp"

#include <doctest/doctest.h>

#include "game/bomber/rules.hpp"
#include "game/bomber/surroundings.hpp"
#include "game/match.hpp"

using namespace laglab;
using namespace laglab::bomber;
using laglab::test::Match;

namespace {

/// Idle players in a level of 13 cells whose crates are gone, but for those that a test puts back.
struct Yard : Match {
  explicit Yard(int slots, const GameRules& rules = {})
      : Match(bomber_kind(), {.slots = slots, .rules = rules}, {"idle"}) {
    for (const Cell cell : grid().crates()) world.destroy(crate_id(cell));
    run(1);
  }

  const Grid& grid() const { return dynamic_cast<const Bomber&>(*game).grid(); }
  EntityId crate_id(Cell cell) const { return world.id_of(table::crates, grid().crate_at(cell)); }

  /// The western one of two crates that stand side by side, with open floor to the west of it.
  Cell put_back_two_crates() {
    const auto is_crate = [&](Cell cell) { return grid().crate_at(cell) != Grid::no_crate; };
    const auto first = std::ranges::find_if(grid().crates(), [&](Cell cell) {
      return cell.x > 1 && cell.y > 3 && is_crate(moved(cell, input_field::east));
    });
    REQUIRE(first != grid().crates().end());
    for (const Cell cell : {*first, moved(*first, input_field::east)}) world.create(crate_id(cell));
    return *first;
  }

  void put(Slot slot, Cell cell) {
    world.row(slot)[body_field::x] = cell.x * units_per_cell;
    world.row(slot)[body_field::y] = cell.y * units_per_cell;
    run(1);
  }

  void hold(Slot slot, std::size_t button, int ticks) {
    inputs[slot][button] = 1;
    run(ticks);
    inputs[slot][button] = 0;
  }

  int count(std::size_t table) const {
    int found = 0;
    for (int index = 0; index < game->schema().tables[table].capacity; ++index) {
      found += world.exists(world.id_of(table, index)) ? 1 : 0;
    }
    return found;
  }
};

/// The share of ticks on which replaying the last `lead` inputs of slot 0 misses its position.
double mispredicted(int slots, std::string_view script, int lead, bool knows_surroundings) {
  Match match(bomber_kind(), {.slots = slots}, {script});
  if (script == "random") match.scripts[0] = make_random_script(match.game->schema().input, 1);
  std::vector<std::vector<Word>> bodies;
  std::vector<std::vector<Word>> inputs;
  int compared = 0;
  double missed = 0;
  while (match.tick < 7200) {
    bodies.emplace_back(match.world.row(0).begin(), match.world.row(0).end());
    match.play();
    inputs.push_back(match.inputs[0]);
    if (match.tick < lead) continue;
    std::vector<Word> body = bodies[match.tick - lead];
    if (!is_alive(body) || body[body_field::life] != match.world.row(0)[body_field::life]) continue;
    if (!knows_surroundings) body[body_field::blocked_low] = body[body_field::blocked_high] = 0;
    for (Tick tick = match.tick - lead; tick < match.tick; ++tick)
      match.game->step_player(body, inputs[tick]);
    ++compared;
    missed += match.schema_of(0).position(body) != match.position(0) ? 1 : 0;
  }
  return missed / compared;
}

}  // namespace

TEST_CASE("a grid follows its seed and size and keeps the starts free") {
  CHECK(Bomber({.level_seed = 1}).level_hash() != Bomber({.level_seed = 2}).level_hash());
  CHECK(Bomber({}).schema().body().find("wins") == body_field::count - 1);
  CHECK(Grid({.slots = 4}).side() == 13);
  CHECK(Grid({.level_size = 16}).side() == 15);
  CHECK(Grid({.level_size = 17}).side() == 17);
  CHECK(Grid({.slots = 2, .level_size = 1500}).crates().size() < 150);
  for (const double size : {0, 16}) {
    const Grid grid({.slots = 100, .level_size = size});
    for (Slot slot = 0; slot < 100; ++slot) {
      REQUIRE_FALSE(grid.is_wall(grid.start_of(slot)));
      CHECK(grid.crate_at(grid.start_of(slot)) == Grid::no_crate);
    }
  }
}

TEST_CASE("a body walks 4 cells a second and finishes its step and stops at walls") {
  Yard yard(1);
  yard.hold(0, input_field::east, 60);
  CHECK(yard.position(0).x == doctest::Approx(5).epsilon(0.001));
  yard.hold(0, input_field::east, 2);
  yard.hold(0, input_field::north, 60);
  CHECK(yard.position(0) == Vec3{6, 1, 0});
  yard.hold(0, input_field::east, 200);
  CHECK(yard.position(0) == Vec3{11, 1, 0});
}

TEST_CASE("a body can leave its bomb but not return to it") {
  Yard yard(1);
  yard.hold(0, input_field::bomb, 1);
  yard.hold(0, input_field::east, 1);
  yard.hold(0, input_field::west, 60);
  CHECK(yard.position(0) == Vec3{2, 1, 0});
}

TEST_CASE("a crate stops a body and a blast breaks only the first in its way") {
  Yard yard(1);
  const Cell crate = yard.put_back_two_crates();
  const Cell beside = moved(crate, input_field::west);
  yard.put(0, beside);
  yard.hold(0, input_field::east, 30);
  CHECK(cell_of_body(yard.world.row(0)) == beside);
  yard.hold(0, input_field::bomb, 1);
  yard.put(0, {1, 1});
  yard.run(118);
  CHECK(yard.count(table::crates) == 2);
  yard.run(1);
  CHECK_FALSE(yard.world.exists(yard.crate_id(crate)));
  CHECK(yard.count(table::crates) == 1);
  yard.run(23);
  CHECK(yard.count(table::blasts) == 1);
  yard.run(1);
  CHECK(yard.count(table::blasts) == 0);
  CHECK(yard.count(table::crates) == 1);
}

TEST_CASE("a blast sets off the bombs in its reach at once and the survivor wins the round") {
  for (const Word gap : {2, 3}) {
    Yard yard(3);
    yard.put(2, {1, 1});
    yard.hold(2, input_field::bomb, 1);
    yard.put(0, {1 + gap, 1});
    yard.hold(0, input_field::bomb, 1);
    yard.put(0, {3 + gap, 1});
    yard.run(117);
    CHECK(yard.count(table::blasts) == (gap == 2 ? 2 : 1));
    CHECK_FALSE(yard.is_alive(2));
    CHECK(yard.is_alive(0) == (gap == 3));
    CHECK(yard.world.row(1)[body_field::wins] == (gap == 2 ? 1 : 0));
    yard.run(62);
    CHECK(yard.world.row(1)[body_field::wins] == 1);
    CHECK(yard.count(table::crates) == std::ssize(yard.grid().crates()));
    for (const Slot slot : {0, 1, 2}) CHECK(yard.world.row(slot)[body_field::life] == 3);
  }
}

TEST_CASE("a pillar shelters a body and a round that runs out of time has no winner") {
  Yard yard(2, {.round = 3s});
  yard.put(0, {2, 1});
  yard.hold(0, input_field::bomb, 1);
  yard.put(0, {2, 3});
  yard.run(175);
  CHECK(yard.world.row(0)[body_field::life] == 1);
  yard.run(1);
  CHECK(yard.world.row(0)[body_field::life] == 3);
  CHECK(yard.world.row(0)[body_field::wins] == 0);
}

TEST_CASE("prediction knows of crates and bombs through the body's own fields") {
  CHECK(mispredicted(1, "battle", 30, true) == 0);
  CHECK(mispredicted(4, "battle", 15, true) < 0.02);
  CHECK(mispredicted(1, "random", 30, true) < 0.02);
  CHECK(mispredicted(1, "random", 30, false) > 0.1);
}

TEST_CASE("battle outlives random players and no field leaves its range at any tick rate") {
  for (const double hertz : {1, 20, 60, 1000}) {
    Match match(bomber_kind(), {.tick_rate = Rate(hertz), .slots = 4}, {"battle"});
    const Grid& grid = dynamic_cast<const Bomber&>(*match.game).grid();
    for (const Slot slot : {2, 3})
      match.scripts[slot] = make_random_script(match.game->schema().input, slot);
    const bool is_playable = hertz == 20 || hertz == 60;
    int faults = 0;
    while (match.tick < (is_playable ? 10'000 : 3000)) {
      match.play();
      faults += match.is_in_range() ? 0 : 1;
      for (Slot slot = 0; slot < 4; ++slot)
        faults += grid.is_wall(cell_of_body(match.world.row(slot))) ? 1 : 0;
    }
    CHECK(faults == 0);
    if (!is_playable) continue;
    const auto wins = [&](Slot slot) { return match.world.row(slot)[body_field::wins]; };
    CHECK(std::min(wins(0), wins(1)) > 1);
    CHECK(wins(0) + wins(1) > 5 * (wins(2) + wins(3)));
  }
}
