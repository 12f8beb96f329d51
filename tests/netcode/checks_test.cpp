// Each always-on check, shown to be able to fail.
#include "netcode/rig.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

TEST_CASE("a value past its field's width is a snapshot_mismatch") {
  Rig rig;
  rig.game.meddle = [](World& world, Tick) { world.row(0)[ToyGame::health] = 300; };
  rig.run_until(1s);
  CHECK(divergence_names(rig.finish()) == "snapshot_mismatch");
}

TEST_CASE("the meters catch what a faulty server or link would report") {
  Rig rig;
  rig.run_until(1s);
  const World world(rig.game.shape);
  const std::vector<Word> go{1};
  const std::vector<Word> stop{0};
  std::string expected;

  SUBCASE("nothing wrong") {}
  SUBCASE("a tick runs twice") {
    rig.room_meter.tick_ran(59, world);
    expected = "tick_out_of_order";
  }
  SUBCASE("an input runs twice") {
    rig.room_meter.input_ran(0, {59, go, world.row(0)});
    expected = "input_ran_twice";
  }
  SUBCASE("an input is not the one pressed") {
    rig.room_meter.input_ran(0, {60, stop, world.row(0)});
    expected = "input_mismatch";
  }
  SUBCASE("a datagram vanishes") {
    rig.meter.up.check_balance(0);
    expected = "link_imbalance";
  }
  CHECK(divergence_names(rig.finish()) == expected);
}
