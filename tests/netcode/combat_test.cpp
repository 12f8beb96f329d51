#include <doctest/doctest.h>

#include "netcode/rig.hpp"

using namespace laglab;

namespace {

/// Each of two players kills the other with one shot.
struct Standoff final : ToyGame, Weapons {
  Standoff() { shape.input = Schema("input", {{"fire", 1, flag::aimed}}); }

  const Weapons* weapons() const override { return this; }
  bool pull_trigger(Row /*body*/, ConstRow /*input*/) const override { return true; }
  bool can_see(Vec3 /*viewer*/, Vec3 /*target*/) const override { return true; }

  std::optional<Shot> aim(Slot shooter, ConstRow /*body*/, ConstRow /*input*/,
                          std::uint64_t /*seed*/) const override {
    return Shot{shooter};
  }
  std::optional<Hit> cast(const Shot& /*shot*/, Poses poses) const override {
    met = poses.front();
    return Hit{met.id, met.life};
  }
  bool wound(World& world, Tick /*tick*/, const Shot& /*shot*/, const Hit& hit) const override {
    ++world.row(hit.victim)[life];
    return true;
  }

  mutable Pose met;
};

struct Range {
  explicit Range(const NetcodeSettings& settings) : format(game.shape, Rate{60}, settings) {
    match.add_body(0);
    match.add_body(1);
    // The second body is one metre further on at each tick.
    game.meddle = [](World& world, Tick tick) {
      world.row(1)[ToyGame::x] = static_cast<Word>(100 * tick);
    };
    while (match.tick() < 100) match.end_tick();
  }

  void shoot(Slot shooter, Sight sight, Time honest_age = never) {
    const std::vector<Word> fire{1};
    const std::vector<EntityId> other{1 - shooter};
    if (match.move(shooter, fire)) match.fire(shooter, fire, {100, sight, honest_age, other});
  }

  bool is_alive(Slot slot) const { return game.shape.body().is_alive(match.world().row(slot)); }

  Standoff game;
  RoomFormat format;
  Rig rig;
  RoomContext context{format, game, 1, rig.server, rig.room_meter};
  Match match{context};
};

}  // namespace

TEST_CASE("a trade on one tick kills both unless hits land in slot order") {
  for (const bool simultaneous : {true, false}) {
    Range range({.simultaneous_hits = simultaneous});
    range.shoot(0, Sight::of_tick(99));
    range.shoot(1, Sight::of_tick(99));
    range.match.end_tick();
    CHECK(range.is_alive(0) == !simultaneous);
    CHECK_FALSE(range.is_alive(1));
  }
}

TEST_CASE("a backdated shot reaches only as far as the limits allow") {
  const auto reached = [](const NetcodeSettings& settings, Sight sight) {
    Range range(settings);
    range.shoot(0, sight, 100ms);
    return range.game.met.position.x;
  };
  CHECK(reached({}, {96 * 256 + 64, 96, 99}) == doctest::Approx(96.25));
  CHECK(reached({}, Sight::of_tick(50)) == doctest::Approx(94).epsilon(0.001));
  CHECK(reached({.rewind_clamp = false}, Sight::of_tick(50)) == doctest::Approx(88).epsilon(0.001));
  CHECK(reached({.max_rewind = 1s, .rewind_clamp = false}, Sight::of_tick(50)) ==
        doctest::Approx(50));
  // Neither the future nor snapshots that are long gone can be claimed.
  CHECK(reached({}, Sight::of_tick(500)) == doctest::Approx(99));
  CHECK(reached({}, {97 * 256, -5, 2000}) == doctest::Approx(97));
}
