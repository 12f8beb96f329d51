// arena's weapons, hit tests, rules and the scripts that shoot.
#include <doctest/doctest.h>

#include <set>

#include "core/angle.hpp"
#include "core/samplers.hpp"
#include "game/arena/arena.hpp"
#include "game/arena/scripts.hpp"
#include "game/arena/sight.hpp"
#include "game/counters.hpp"
#include "game/match.hpp"

using namespace laglab;
using namespace laglab::arena;
using namespace laglab::test;

namespace {

/// Slots 0 and 1 face each other 6 m apart, along the free lane of the smallest level.
Match face_off(const GameRules& rules = {}, int slots = 2) {
  Match match(arena_kind(), {.slots = slots, .level_size = 16, .rules = rules}, {"idle"});
  for (Slot slot = 0; slot < slots; ++slot) {
    match.world.row(slot)[body_field::y] = to_units(2 + 6 * slot);
    match.inputs[slot][input_field::yaw] = slot == 0 ? quarter_turn : 3 * quarter_turn;
  }
  return match;
}

void hold_trigger(Match& match, Slot slot, Word weapon) {
  match.inputs[slot][input_field::fire] = 1;
  match.inputs[slot][input_field::weapon] = weapon;
}

bool is_in_a_box(const Level& level, Vec3 point) {
  const Vec3 at = point * units_per_metre;
  return std::ranges::any_of(level.boxes(), [&](const Box& box) {
    return at.x > box.west && at.x < box.east && at.y > box.south && at.y < box.north &&
           at.z < box.top;
  });
}

/// Whether the last tick's `shot` ends otherwise when every body stands `error` metres to its left.
bool changes_with(const Match& match, const Shot& shot, bool has_hit, double error) {
  std::vector<Pose> moved = match.drawn;
  for (Pose& pose : moved) {
    pose.position = pose.position + Vec3{-shot.direction.y, shot.direction.x, 0} * error;
  }
  return match.game->weapons()->cast(shot, moved).has_value() != has_hit;
}

}  // namespace

TEST_CASE("a shot meets the nearest living body by part and stops at walls and at its range") {
  const Level level(to_units(64),
                    {{to_units(20), to_units(9), to_units(21), to_units(11), to_units(1.4)}});
  const auto part_hit = [&](double y, double z, const std::vector<Pose>& poses, double range = 60) {
    const auto hit = first_hit(level, {0, 1, {5, y, z}, {1, 0, 0}}, range, poses, 3);
    return hit ? 10 * hit->victim + hit->part : -1;
  };
  const Pose near{2, 1, {10, 10, 0}};
  const Pose far{1, 1, {30, 10, 0}};
  CHECK(part_hit(10, 1.7, {far, near}) == 20 + part::head);
  CHECK(part_hit(10.29, 1.2, {far, near}) == 20 + part::torso);
  CHECK(part_hit(10, 0.5, {far, near}) == 20 + part::legs);
  CHECK(part_hit(10.31, 1.2, {near}) == -1);
  CHECK(part_hit(10.16, 1.7, {near}) == -1);
  CHECK(part_hit(10, 1.81, {near}) == -1);
  CHECK(part_hit(10, 1.45, {far}) == 10 + part::torso);
  CHECK(part_hit(10, 1.35, {far}) == -1);
  CHECK(part_hit(10, 1.7, {far}, 24) == -1);
  // The shooter, a body behind it, a dead body and an entity that is no body.
  CHECK(
      part_hit(10, 1.7,
               {{0, 1, {5, 10, 0}}, {1, 1, {3, 10, 0}}, {2, 2, {8, 10, 0}}, {3, 1, {9, 10, 0}}}) ==
      -1);
}

TEST_CASE("a line is blocked just when points along it are inside a box") {
  const Arena game({.level_seed = 3});
  Random random(1);
  const auto anywhere = [&] {
    return Vec3{sample_uniform(random, 0, 64), sample_uniform(random, 0, 64), 2 * random.unit()};
  };
  int blocked = 0;
  int passed_through = 0;
  int grazed = 0;
  for (int line = 0; line < 400; ++line) {
    const Vec3 from = anywhere();
    const Vec3 to = anywhere();
    bool meets = false;
    for (int step = 0; step <= 2000 && !meets; ++step) {
      meets = is_in_a_box(game.level(), lerp(from, to, step / 2000.0));
    }
    const bool clear = is_line_clear(game.level(), from, to);
    blocked += meets ? 1 : 0;
    passed_through += meets && clear ? 1 : 0;
    grazed += !meets && !clear ? 1 : 0;
  }
  CHECK(blocked > 100);
  CHECK(passed_through == 0);
  CHECK(grazed <= 2);
}

TEST_CASE("a body is in sight until its last shoulder is behind cover") {
  const Level level(to_units(64), {{to_units(20), 0, to_units(21), to_units(10), to_units(2)}});
  CHECK(is_in_sight(level, {5, 10, 0}, {22, 9.75, 0}));
  CHECK_FALSE(is_in_sight(level, {5, 10, 0}, {22, 9.65, 0}));
  CHECK(is_in_sight(level, {5, 10, 0}, {22, 5, 0.5}));
}

TEST_CASE("each weapon keeps its interval and reloads and spreads over its disc") {
  for (Word number = 1; number <= weapon_count; ++number) {
    const Weapon& weapon = weapon_numbered(number);
    Match match = face_off({}, 1);
    hold_trigger(match, 0, number);
    std::vector<Tick> fired;
    double squares = 0;
    double widest = 0;
    while (fired.size() < 1000) {
      match.run(1);
      if (match.shots.empty()) continue;
      fired.push_back(match.tick - 1);
      const double stray = length(match.shots[0].first.direction - Vec3{0, 1, 0});
      squares += stray * stray;
      widest = std::max(widest, stray);
    }
    const int magazine = (full_ammunition + weapon.cost - 1) / weapon.cost;
    const Rate rate(60);
    CHECK(fired[0] == (number == weapon_number::rifle ? 0 : rate.ticks_covering(weapon_change)));
    CHECK(fired[magazine - 1] - fired[0] == (magazine - 1) * rate.ticks_covering(weapon.interval));
    CHECK(fired[magazine] - fired[magazine - 1] == rate.ticks_covering(weapon.reload));
    CHECK(widest <= weapon.spread);
    // Over a disc, the mean square distance from the middle is half the squared radius.
    CHECK(std::abs(squares / 1000 - weapon.spread * weapon.spread / 2) <=
          0.03 * weapon.spread * weapon.spread);
  }
}

TEST_CASE("the trigger leaves predicted fields alone and takes an unknown weapon as no change") {
  Match match = face_off();
  const World before = match.world;
  match.game->step_world(match.world, 0);
  CHECK(same_row(match.world.words(), before.words()));
  hold_trigger(match, 0, 7);
  CHECK(match.game->weapons()->pull_trigger(match.world.row(0), match.inputs[0]));
  CHECK(match.world.row(0)[body_field::weapon] == weapon_number::rifle);
  CHECK_FALSE(
      match.schema_of(0).first_difference(match.world.row(0), before.row(0), flag::predicted));
  CHECK_FALSE(match.game->weapons()->aim(1, match.world.row(1), match.inputs[1], 1));
}

TEST_CASE("armour takes half and two players can kill each other on one tick and respawn") {
  Match match = face_off({.respawn = 1s});
  for (const Slot slot : {0, 1}) hold_trigger(match, slot, weapon_number::rail);
  match.run(19);
  CHECK(match.world.row(1)[body_field::health] == 100 - 32);
  CHECK(match.world.row(1)[body_field::armour] == 50 - 32);
  match.run(60);
  CHECK(match.kills == 2);
  match.run(59);
  for (const Slot slot : {0, 1}) CHECK(match.world.row(slot)[body_field::life] == 2);
  match.run(1);
  for (const Slot slot : {0, 1}) {
    CHECK(match.world.row(slot)[body_field::life] == 3);
    CHECK(match.world.row(slot)[body_field::health] == 100);
    CHECK(match.world.row(slot)[body_field::score] == 1);
  }
}

TEST_CASE("a hit spares a team-mate and a later life") {
  const auto health_after = [](int teams, Word life) {
    Match match = face_off({.teams = teams}, 3);
    match.game->weapons()->wound(match.world, 0, {0, weapon_number::pistol},
                                 {2, life, part::torso});
    return match.world.row(2)[body_field::health];
  };
  CHECK(health_after(0, 1) == 90);
  CHECK(health_after(3, 1) == 90);
  CHECK(health_after(2, 1) == 100);
  CHECK(health_after(0, life_mask) == 100);
}

TEST_CASE("a round lasts its time from its own start and clears the scores") {
  Match match = face_off({.round = 1s});
  match.run(30);
  match.game->start_round(match.world);
  match.world.row(0)[body_field::score] = 5;
  match.run(59);
  CHECK(match.world.row(0)[body_field::life] == 3);
  match.run(1);
  CHECK(match.world.row(0)[body_field::life] == 5);
  CHECK(match.world.row(0)[body_field::score] == 0);
  match.run(60);
  CHECK(match.world.row(0)[body_field::life] == 7);
}

TEST_CASE("runners pass through each other unless they collide") {
  for (const bool collide : {false, true}) {
    Match match = face_off({.player_collision = collide});
    for (const Slot slot : {0, 1}) match.inputs[slot][input_field::forward] = full_stick;
    match.run(60);
    const double gap = match.position(1).y - match.position(0).y;
    CHECK((collide ? std::abs(gap - 0.8) < 0.001 : gap < -5));
    if (collide) CHECK(match.position(0).y + match.position(1).y == doctest::Approx(10));
  }
}

TEST_CASE("a crowd that fights and collides stays out of boxes and within its fields") {
  for (const double hertz : {10, 60}) {
    Match match(arena_kind(), {1, Rate(hertz), 24, 16, {2, 20s, 0s, true}}, {"fight", "roam"});
    const Level& level = dynamic_cast<const Arena&>(*match.game).level();
    int faults = 0;
    while (match.tick < 2000) {
      match.play();
      for (Slot slot = 0; slot < 24; ++slot) {
        const ConstRow body = match.world.row(slot);
        faults += level.is_clear(spot_of(level, body), Tuning{}.hull_radius, body[body_field::z]) &&
                          fits(match.schema_of(slot), body) &&
                          fits(input_schema(), match.inputs[slot])
                      ? 0
                      : 1;
      }
    }
    CHECK(faults == 0);
    CHECK(match.kills > 20);
  }
}

TEST_CASE("two fighters find each other and use every weapon and often shoot near an edge") {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Match match(arena_kind(), {.level_seed = seed, .slots = 2, .level_size = 96}, {"fight"});
    std::set<int> weapons;
    double fired = 0;
    int hits = 0;
    int close_calls = 0;
    while (match.tick < 7200) {
      match.play();
      for (const auto& [shot, hit] : match.shots) {
        ++fired;
        weapons.insert(shot.weapon);
        hits += hit ? 1 : 0;
        const bool is_close = changes_with(match, shot, hit.has_value(), 0.1) ||
                              changes_with(match, shot, hit.has_value(), -0.1);
        close_calls += is_close ? 1 : 0;
      }
    }
    CHECK(match.kills >= 6);
    CHECK(weapons.size() == weapon_table.size());
    CHECK(std::abs(hits / fired - 0.5) < 0.2);
    CHECK(close_calls / fired > 0.15);
  }
}

TEST_CASE("fight holds its fire for a reaction time and at team-mates") {
  const auto first_shot = [](int teams) {
    Match match = face_off({.teams = teams}, 3);
    match.world.destroy(1);
    match.scripts[0] = make_fight(dynamic_cast<const Arena&>(*match.game), 1);
    while (match.tick < 600 && match.shots.empty()) match.play();
    return match.tick;
  };
  CHECK(first_shot(0) > 7);
  CHECK(first_shot(0) < 45);
  CHECK(first_shot(2) == 600);
}

TEST_CASE("edge_shot always hits the drawn pose and misses one that is 5 cm off") {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Match match(arena_kind(), {.level_seed = seed, .slots = 2, .level_size = 16},
                {"edge_shot", "roam"});
    int fired = 0;
    int hits = 0;
    std::array<int, 2> misses{};
    while (match.tick < 3600) {
      match.play();
      for (const auto& [shot, hit] : match.shots) {
        ++fired;
        hits += hit ? 1 : 0;
        misses[0] += changes_with(match, shot, true, 0.05) ? 1 : 0;
        misses[1] += changes_with(match, shot, true, -0.05) ? 1 : 0;
      }
    }
    CHECK(fired > 45);
    CHECK(hits == fired);
    CHECK(misses[0] + misses[1] > 0.9 * fired);
    CHECK(std::min(misses[0], misses[1]) > 0.25 * fired);
  }
}
