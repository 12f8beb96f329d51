#include "game/arena/armoury.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "core/random.hpp"
#include "game/arena/mover.hpp"
#include "game/arena/sight.hpp"
#include "game/counters.hpp"

namespace laglab::arena {

namespace {

/// The input's field has room for more numbers than there are weapons.
Word weapon_meant(ConstRow body, ConstRow input) {
  const Word asked = input[input_field::weapon];
  if (asked >= 1 && asked <= weapon_count) return asked;
  return std::clamp(body[body_field::weapon], 1, weapon_count);
}

/// Uniform over a disc of radius `spread`, 1 m along the input's view.
Vec3 direction_of_shot(ConstRow input, double spread, Random random) {
  const Heading yaw = direction_of(static_cast<Angle>(input[input_field::yaw]));
  const Heading pitch = direction_of(pitch_of(input));
  const Vec3 ahead{yaw.x * pitch.x, yaw.y * pitch.x, pitch.y};
  const Vec3 left{-yaw.y, yaw.x, 0};
  const Vec3 up{-yaw.x * pitch.y, -yaw.y * pitch.y, pitch.x};

  const double stray = spread * std::sqrt(random.unit());
  const Heading side = direction_of(static_cast<Angle>(random.below(full_turn)));
  const Vec3 direction = ahead + (left * side.x + up * side.y) * stray;
  return direction * (1 / length(direction));
}

}  // namespace

Word longest_wait(const GameSetup& setup) {
  Time longest = std::max(setup.rules.respawn, weapon_change);
  for (const Weapon& weapon : weapon_table) {
    longest = std::max({longest, weapon.interval, weapon.reload});
  }
  return static_cast<Word>(setup.tick_rate.ticks_covering(longest));
}

void Armoury::wait_at_least(Row body, Time time) const {
  const auto ticks = static_cast<Word>(setup_.tick_rate.ticks_covering(time));
  body[body_field::wait] = std::max(body[body_field::wait], ticks);
}

bool Armoury::pull_trigger(Row body, ConstRow input) const {
  const Word number = weapon_meant(body, input);
  if (number != body[body_field::weapon]) {
    body[body_field::weapon] = number;
    wait_at_least(body, weapon_change);
  }
  if (input[input_field::fire] == 0 || body[body_field::wait] > 0) return false;

  // Whatever is left makes a last shot, and the reload starts by itself.
  const Weapon& weapon = weapon_numbered(number);
  wait_at_least(body, weapon.interval);
  body[body_field::ammunition] -= weapon.cost;
  if (body[body_field::ammunition] <= 0) {
    body[body_field::ammunition] = full_ammunition;
    wait_at_least(body, weapon.reload);
  }
  return true;
}

std::optional<Shot> Armoury::aim(Slot shooter, ConstRow body, ConstRow input,
                                 std::uint64_t seed) const {
  if (input[input_field::fire] == 0) return std::nullopt;
  const Word number = weapon_meant(body, input);
  return Shot{
      shooter, number, eye_of(position_of(body)),
      direction_of_shot(input, weapon_numbered(number).spread, Random(hash_combine(seed, number)))};
}

std::optional<Hit> Armoury::cast(const Shot& shot, Poses poses) const {
  return first_hit(level_, shot, weapon_numbered(shot.weapon).range, poses, setup_.slots);
}

bool Armoury::can_see(Vec3 viewer, Vec3 target) const {
  return is_in_sight(level_, viewer, target);
}

bool Armoury::wound(World& world, Tick /*tick*/, const Shot& shot, const Hit& hit) const {
  const Row victim = world.row(hit.victim);
  if (!are_enemies(shot.shooter, hit.victim) || victim[body_field::life] != hit.life) return false;

  const Word damage = weapon_numbered(shot.weapon).damage * hitboxes[hit.part].damage_percent / 100;
  const Word absorbed = std::min(victim[body_field::armour], damage / 2);
  victim[body_field::armour] -= absorbed;
  victim[body_field::health] = std::max(0, victim[body_field::health] - (damage - absorbed));
  if (victim[body_field::health] > 0) return false;

  victim[body_field::life] = ended_life(victim[body_field::life]);
  victim[body_field::wait] = 0;
  wait_at_least(victim, setup_.rules.respawn);
  if (world.exists(shot.shooter)) {
    Word& score = world.row(shot.shooter)[body_field::score];
    score = raised_score(score);
  }
  return true;
}

}  // namespace laglab::arena
