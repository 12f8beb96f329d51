// A one-dimensional game whose world a test can meddle with.
#pragma once

#include <functional>

#include "game/body_random.hpp"
#include "game/game.hpp"
#include "game/script.hpp"

namespace laglab {

struct ToyGame : Game {
  enum : std::size_t { x, life, generator, draws, health };
  static constexpr std::uint64_t seed = 9;

  const GameSchema& schema() const override { return shape; }
  std::uint64_t level_hash() const override { return level; }
  void start_round(World& /*world*/) const override {}

  void add_player(World& world, Slot slot) const override {
    const Row body = world.create(slot);
    body[life] = 1;
    body[generator] = body_generator_state(seed, slot, 0);
    body[health] = 100;
  }

  /// A step is 10 cm, or 11 as the generator has it.
  void step_player(Row body, ConstRow input) const override {
    body[x] +=
        input[0] * (10 + static_cast<Word>(draw_from_body(body[generator], body[draws]) % 2));
  }

  void step_world(World& world, Tick tick) const override {
    if (meddle && world.exists(0)) meddle(world, tick);
  }

  static constexpr unsigned own = flag::predicted | flag::owner_only;
  GameSchema shape{Schema("input", {{"go", 1}}),
                   {{Schema("body", {{"x", 24, flag::position | flag::predicted, 0.01, 6},
                                     {"life", 8, flag::life | flag::predicted},
                                     {"generator", 32, own | flag::generator_state},
                                     {"draws", 32, own | flag::generator_draws},
                                     {"health", 8, flag::owner_only}}),
                     2},
                    {Schema("crate", {{"x", 16, flag::position, 0.01, 4}, {"kind", 3}}), 40}}};
  std::uint64_t level = 1;
  std::function<void(World&, Tick)> meddle;
};

/// Always goes, and remembers what it last saw.
struct GoScript final : Script {
  void press(const Senses& senses, Row input) override {
    input[0] = 1;
    body.assign(senses.body.begin(), senses.body.end());
  }

  std::vector<Word> body;
};

}  // namespace laglab
