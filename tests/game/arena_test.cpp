// arena's levels, lives and scripts.
#include "game/arena/arena.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "core/angle.hpp"
#include "game/arena/scripts.hpp"
#include "game/body_random.hpp"
#include "game/match.hpp"
#include "game/player.hpp"

using namespace laglab;
using namespace laglab::arena;
using namespace laglab::test;

TEST_CASE("arena's input is 6 bytes and its schemas match their field numbers") {
  CHECK(input_schema().total_bits() == 48);
  CHECK(input_schema().find("walk") == input_field::count - 1);
  CHECK(Arena({}).schema().body().find("score") == body_field::count - 1);
}

TEST_CASE("a level follows its seed and grows with the room") {
  CHECK(Arena({.level_seed = 1}).level_hash() == Arena({.level_seed = 1}).level_hash());
  CHECK(Arena({.level_seed = 1}).level_hash() != Arena({.level_seed = 2}).level_hash());
  CHECK(Arena({.slots = 16}).level().side() == to_units(64));
  CHECK(Arena({.slots = 4096}).level().side() == to_units(1024));
  CHECK(Arena({.level_size = 1500}).level().side() == to_units(1500));
  CHECK_THROWS_AS(Arena({.level_size = 15}), std::invalid_argument);
  CHECK_THROWS_AS(Arena({.level_size = 1501}), std::invalid_argument);
}

TEST_CASE("every life begins in free space and at rest with the generator running on") {
  for (const double size : {16.0, 23.9, 64.0}) {
    Player player({.level_seed = 5, .level_size = size});
    for (int round = 0; round < 200; ++round) {
      const World before = player.world;
      player.game.step_player(player.body(), Input{});
      CHECK(std::ranges::equal(player.world.words(), before.words()));
      CHECK(player.is_in_free_space());
      CHECK(player.body()[body_field::life] == 2 * round + 1);
      CHECK(player.body()[body_field::generator] == body_generator_state(5, 0, round));
      player.game.step_player(player.body(), Input{0, 0, full_stick, 0, 1});
      player.game.start_round(player.world);
    }
  }
}

TEST_CASE("no script takes a body into a box or a field out of range at any tick rate") {
  for (const double hertz : {1, 10, 60, 1000}) {
    Player player({.tick_rate = Rate(hertz), .level_size = 32});
    const GameSchema& schema = player.game.schema();
    std::vector<std::unique_ptr<Script>> scripts;
    scripts.push_back(make_random_script(schema.input, 1));
    for (const ScriptKind& kind : arena_kind().scripts)
      scripts.push_back(kind.make(player.game, 1));
    int faults = 0;
    for (const auto& script : scripts) {
      for (int tick = 0; tick < 10'000; ++tick) {
        player.play(*script, tick % 1000 < 100 ? ConstRow{} : player.body());
        const bool is_sound = player.is_in_free_space() && fits(schema.body(), player.body()) &&
                              fits(schema.input, player.input);
        if (!is_sound || player.input[input_field::fire] != 0) ++faults;
      }
    }
    CHECK(faults == 0);
  }
}

TEST_CASE("roam runs and turns and jumps as it says") {
  constexpr int ticks = 60 * 600;
  Player player({});
  const auto script = make_roam(player.game, 1);
  double speeds = player.play(*script);
  int pitch_changes = 0;
  int least_turn = full_turn;
  int most_turn = 0;
  for (int tick = 1; tick < ticks; ++tick) {
    const Input last = player.input;
    speeds += player.play(*script);
    const auto turn = [&](std::size_t field) {
      return std::abs(
          turn_between(static_cast<Angle>(last[field]), static_cast<Angle>(player.input[field])));
    };
    least_turn = std::min(least_turn, turn(input_field::yaw));
    most_turn = std::max({most_turn, turn(input_field::yaw), turn(input_field::pitch)});
    if (turn(input_field::pitch) != 0) ++pitch_changes;
  }
  CHECK(std::abs(speeds / ticks - 8) < 0.3);
  CHECK(least_turn > 0);
  CHECK(most_turn <= angle_from_degrees(180.0 / 60));
  CHECK(std::abs(pitch_changes - ticks / 2) < 60);
  CHECK(std::abs(player.body()[body_field::draws] - 600 / 3) < 15);
}

TEST_CASE("strafe_jump outruns a runner only when it can see its velocity") {
  const auto mean_speed = [](bool sees) {
    Player player({});
    const auto script = make_strafe_jump(player.game, 1);
    double speeds = 0;
    while (player.tick < 7200) speeds += player.play(*script, sees ? player.body() : ConstRow{});
    return speeds / 7200;
  };
  CHECK(mean_speed(true) > 1.1 * Tuning{}.run_speed);
  CHECK(mean_speed(false) < Tuning{}.run_speed);
}

TEST_CASE("wall_hug keeps moving along the walls") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Player player({.level_seed = seed});
    const auto script = make_wall_hug(player.game, seed);
    int sliding = 0;
    while (player.tick < 7200) {
      const double speed = player.play(*script);
      const Vec3 at = player.position();
      if (speed > 5 && std::min({at.x, at.y, 64 - at.x, 64 - at.y}) < 0.401) ++sliding;
    }
    CHECK(sliding > 0.8 * 7200);
  }
}
