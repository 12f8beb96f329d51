#include "netcode/rig.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

TEST_CASE("a client whose level differs raises level_mismatch and nothing else") {
  Rig rig;
  rig.client_game->level = 2;
  rig.run_until(2s);
  CHECK(divergence_names(rig.finish()) == "level_mismatch");
}

TEST_CASE("a welcome with impossible times is ignored") {
  const auto after_welcome = [](Time hello_sent, Time hello_arrived) {
    Rig rig;
    rig.run_until(20ms);
    BitWriter writer;
    const Welcome stray{.nonce = 5, .hello_sent = hello_sent, .hello_arrived = hello_arrived};
    rig.player->receive({server_address, 5020ms, write_greeting(writer, stray)});
    rig.run_until(2s);
    return divergence_names(rig.finish());
  };
  // It has no format's hash, which shows whether it was taken.
  CHECK(after_welcome(5s, 10ms) == "protocol_mismatch");
  CHECK(after_welcome(60s, 10ms) == "");
  CHECK(after_welcome(5s, Time::max()) == "");
  CHECK(after_welcome(5s, Time::min()) == "");
}

TEST_CASE("a draw that only one side makes raises rng_draws") {
  for (const RngSync sync : {RngSync::count, RngSync::state}) {
    Rig rig({.rng_sync = sync});
    rig.game.meddle = [](World& world, Tick tick) {
      if (tick == 120)
        draw_from_body(world.row(0)[ToyGame::generator], world.row(0)[ToyGame::draws]);
    };
    rig.run_until(4s);
    CHECK(divergence_names(rig.finish()) == (sync == RngSync::count ? "rng_draws" : ""));
  }
}

TEST_CASE("sending the generator's state cures a generator that the server reseeds") {
  const auto late_corrections = [](RngSync sync) {
    Rig rig({.rng_sync = sync});
    rig.run.warmup = 3s;
    rig.game.meddle = [](World& world, Tick tick) {
      if (tick == 120) world.row(0)[ToyGame::generator] = 12'345;
    };
    rig.run_until(6s);
    return rig.finish().metrics["corrections.count"];
  };
  CHECK(late_corrections(RngSync::count) > 10);
  CHECK(late_corrections(RngSync::state) == 0);
}

TEST_CASE("a push by the server is one correction of that size") {
  for (const Word push : {150, 250}) {
    Rig rig;
    rig.game.meddle = [&](World& world, Tick tick) {
      if (tick == 120) world.row(0)[ToyGame::x] += push;
    };
    rig.run_until(4s);
    const RunResult run = rig.finish();
    CHECK(run.metrics["corrections.count"] == 1);
    CHECK(run.metrics["corrections.size.max"] == doctest::Approx(push / 100.0));
    CHECK(run.metrics["prediction.error.max"] == doctest::Approx(push / 100.0));
    CHECK(run.metrics["corrections.snaps"] == (push > 200 ? 1 : 0));
  }
}

TEST_CASE("fields that are not predicted come from the snapshot and cause no correction") {
  Rig rig;
  rig.game.meddle = [](World& world, Tick tick) {
    if (tick == 120) world.row(0)[ToyGame::health] = 40;
  };
  rig.run_until(2040ms);
  CHECK(rig.script.body[ToyGame::health] == 100);
  rig.run_until(2100ms);
  CHECK(rig.script.body[ToyGame::health] == 40);
  CHECK(rig.finish().metrics["corrections.count"] == 0);
}

TEST_CASE("a dead body is not predicted and ticks voided by a death are counted apart") {
  Rig rig;
  rig.game.meddle = [](World& world, Tick tick) {
    if (tick == 120 || tick == 240) ++world.row(0)[ToyGame::life];
  };
  rig.run_until(2500ms);
  const Word where_it_fell = rig.script.body[ToyGame::x];
  rig.run_until(3900ms);
  CHECK(rig.script.body[ToyGame::x] == where_it_fell);
  rig.run_until(6s);
  CHECK(rig.script.body[ToyGame::x] > where_it_fell + 1000);

  const RunResult run = rig.finish();
  CHECK(run.metrics["prediction.error.max"] == 0);
  CHECK(run.metrics["prediction.resets"] >= 6);
  CHECK(run.metrics["prediction.resets"] <= 10);
}

TEST_CASE("a small error fades over the smoothing time and a snap does not") {
  const auto presenter = sound_client_parts({}, {}).presenter;
  presenter->adjust(1s, {.moved = {1, 0, 0}});
  CHECK(presenter->draw(1s, {11, 0, 0}).x == 10);
  CHECK(presenter->draw(1050ms, {11, 0, 0}).x == 10.5);
  presenter->adjust(1050ms, {.moved = {1, 0, 0}});
  CHECK(presenter->draw(1050ms, {12, 0, 0}).x == 10.5);
  CHECK(presenter->draw(1150ms, {12, 0, 0}).x == 12);
  presenter->adjust(2s, {.moved = {5, 0, 0}, .snap = true});
  CHECK(presenter->draw(2s, {17, 0, 0}).x == 17);
}
