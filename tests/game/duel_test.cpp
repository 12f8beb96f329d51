#include "game/duel/duel.hpp"

#include <doctest/doctest.h>

#include "game/duel/fields.hpp"
#include "game/match.hpp"

namespace laglab::duel {
namespace {

/// Two fighters who face each other, `gap` apart.
struct Bout : test::Match {
  explicit Bout(Word gap = centimetres(80), GameRules rules = {})
      : Match(duel_kind(), {.slots = 2, .rules = rules}, {"idle"}) {
    world.row(1)[body_field::x] = world.row(0)[body_field::x] + gap;
  }

  Word health(Slot slot) const { return world.row(slot)[body_field::health]; }
  void tap(Slot slot, std::size_t button) {
    inputs[slot][button] = 1;
    run(1);
    inputs[slot][button] = 0;
  }
};

Word damage_of(std::size_t attack, const std::vector<std::size_t>& held) {
  Bout bout;
  for (const std::size_t button : held) bout.inputs[1][button] = 1;
  bout.tap(0, attack);
  bout.run(30);
  return full_health - bout.health(1);
}

TEST_CASE("duel has 16 bits of input and 68 bytes of state for two") {
  const Bout bout;
  CHECK(bout.game->schema().input.total_bits() == 16);
  CHECK(bout.world.words().size_bytes() == 68);
  CHECK(bout.game->schema().body().name() == "fighter");
}

TEST_CASE("a fighter walks and jumps the same at any tick rate") {
  for (const int hertz : {20, 60, 1000}) {
    test::Match match(duel_kind(), {.tick_rate = Rate(hertz), .slots = 2}, {"idle"});
    const double start = match.position(0).x;
    match.inputs[0][input_field::walk] = full_stick;
    match.inputs[0][input_field::jump] = 1;
    double highest = 0;
    for (int tick = 0; tick < hertz; ++tick) {
      match.run(1);
      highest = std::max(highest, match.position(0).y);
    }
    CHECK(match.position(0).x - start == doctest::Approx(3).epsilon(0.025));
    CHECK(highest == doctest::Approx(1.5).epsilon(0.01));
  }
}

TEST_CASE("a blow lands once after its start-up and stuns") {
  Bout bout;
  bout.tap(0, input_field::kick);
  bout.run(7);
  CHECK(bout.health(1) == 100);
  bout.run(1);
  CHECK(bout.health(1) == 90);
  const double struck_at = bout.position(1).x;
  bout.inputs[1][input_field::walk] = -full_stick;
  bout.run(17);
  CHECK(bout.position(1).x - struck_at == doctest::Approx(17 * 2.0 / 60).epsilon(0.01));
  CHECK(bout.health(1) == 90);
}

TEST_CASE("an attacker can do nothing else until it has recovered") {
  Bout bout(centimetres(200));
  bout.tap(0, input_field::kick);
  bout.inputs[0][input_field::jump] = 1;
  bout.run(22);
  CHECK(bout.position(0).y == 0);
  bout.run(1);
  CHECK(bout.position(0).y > 0);
  CHECK(bout.health(1) == 100);
}

TEST_CASE("each attack has its own answer") {
  using namespace input_field;
  CHECK(damage_of(punch, {}) == 6);
  CHECK(damage_of(punch, {crouch}) == 0);
  CHECK(damage_of(kick, {crouch}) == 10);
  CHECK(damage_of(kick, {block}) == 1);
  CHECK(damage_of(sweep, {block}) == 12);
  CHECK(damage_of(sweep, {block, crouch}) == 1);
  CHECK(damage_of(sweep, {jump}) == 0);
  CHECK(damage_of(smash, {block, crouch}) == 20);
  CHECK(damage_of(smash, {block}) == 1);
}

TEST_CASE("two blows on one tick both land and a double knock-out has no winner") {
  Bout bout;
  for (const Slot slot : {0, 1}) {
    bout.world.row(slot)[body_field::health] = 5;
    bout.inputs[slot][input_field::punch] = 1;
  }
  bout.run(10);
  for (const Slot slot : {0, 1}) {
    CHECK_FALSE(bout.is_alive(slot));
    CHECK(bout.world.row(slot)[body_field::wins] == 0);
  }
  bout.run(60);
  CHECK(bout.health(0) == 100);
}

TEST_CASE("when time is up the healthier fighter wins") {
  Bout bout(centimetres(80), {.round = 1s});
  bout.tap(1, input_field::punch);
  bout.run(59);
  CHECK(bout.world.row(1)[body_field::wins] == 0);
  bout.run(1);
  CHECK(bout.world.row(1)[body_field::wins] == 1);
}

TEST_CASE("sparring fighters finish rounds and keep every field in its range") {
  for (const int slots : {2, 8}) {
    test::Match match(duel_kind(), {.slots = slots}, {"spar"});
    bool in_range = true;
    for (int tick = 0; tick < 60 * 90; ++tick) {
      match.play();
      in_range = in_range && match.is_in_range();
    }
    CHECK(in_range);
    CHECK(match.world.row(0)[body_field::life] >= 5);
  }
}

}  // namespace
}  // namespace laglab::duel
