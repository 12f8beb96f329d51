// One player alone in a generated arena, stepped with no network.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "game/arena/rules.hpp"
#include "game/script.hpp"

namespace laglab::test {

using Input = std::array<Word, arena::input_field::count>;

struct Player {
  explicit Player(const GameSetup& setup) : game(setup), world(game.schema()) {
    game.add_player(world, 0);
  }

  Row body() { return world.row(0); }
  Vec3 position() { return game.schema().body().position(body()); }

  bool is_in_free_space(Slot slot = 0) {
    namespace field = arena::body_field;
    const ConstRow row = world.row(slot);
    const Word radius = game.tuning().hull_radius;
    const auto [low, high] = std::minmax(row[field::x], row[field::y]);
    // Asks every box, so that a fault in the level's grid cannot hide itself.
    return low >= radius && high <= game.level().side() - radius &&
           std::ranges::none_of(game.level().boxes(), [&](const arena::Box& box) {
             return row[field::z] < box.top && row[field::x] + radius > box.west &&
                    row[field::x] - radius < box.east && row[field::y] + radius > box.south &&
                    row[field::y] - radius < box.north;
           });
  }

  /// Plays a tick, and returns the speed over the ground.
  double play(Script& script, ConstRow known_body) {
    const Vec3 from = position();
    input = {};
    script.press({game.tick_rate().time_of(tick++), known_body}, input);
    game.step_player(body(), input);
    return std::hypot(position().x - from.x, position().y - from.y) * game.tick_rate().hertz();
  }
  double play(Script& script) { return play(script, body()); }

  arena::Arena game;
  World world;
  Input input{};
  Tick tick = 0;
};

}  // namespace laglab::test
