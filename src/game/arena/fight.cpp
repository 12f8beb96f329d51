// The fight script: a player who seeks enemies out, strafes, and aims as well as a fair human.
#include <algorithm>
#include <cstdlib>

#include "core/samplers.hpp"
#include "game/arena/scripts.hpp"
#include "game/arena/sight.hpp"
#include "game/arena/steering.hpp"
#include "game/arena/targeting.hpp"

namespace laglab::arena {

namespace {

/// In degrees a second: a quick flick of the mouse.
constexpr double fastest_turn = 540;
/// Well within every weapon's range.
constexpr double sight_range = 40;
/// It closes in from further off than the one, and backs away from nearer than the other.
constexpr double far_distance = 16;
constexpr double near_distance = 6;
/// The hand's goal strays from the chest by this standard deviation in metres. About half of the
/// shots then hit, and a quarter pass within 10 cm of an edge.
constexpr double aim_error = 0.45;
constexpr double chest_height = 1.2;
/// How long the hand takes to follow a new error.
constexpr double drift_seconds = 0.1;
/// It fires once the view is this close to where the hand wants it.
constexpr int firing_angle = angle_from_degrees(3);

class Fight final : public Script {
 public:
  Fight(const Arena& arena, std::uint64_t seed)
      : arena_(arena),
        random_(seed),
        turn_limit_(turn_per_tick(arena, fastest_turn)),
        drift_share_(1 / (1 + drift_seconds * arena.tick_rate().hertz())),
        course_(static_cast<Angle>(random_.below(full_turn))),
        view_{course_} {}

  void press(const Senses& senses, Row input) override {
    if (has_living_body(senses)) {
      play(senses, input);
    } else {
      target_.reset();
    }
    view_.write_to(input);
  }

 private:
  void play(const Senses& senses, Row input) {
    if (--until_look_ <= 0) look(senses);
    if (--until_sidestep_ <= 0) change_sides(input);
    if (--until_new_weapon_ <= 0) {
      until_new_weapon_ = ticks_between(arena_, random_, 4, 12);
      weapon_ = random_.between(1, weapon_count);
    }

    const Pose* target = find_target(senses.others);
    if (target != nullptr && --until_reaction_ <= 0) {
      attack(target->position - position_of(senses.body), input);
    } else {
      turn_to({course_});
      input[input_field::forward] = full_stick;
    }
    // A shot names its weapon, so that the two ends cannot differ on which was in hand.
    if (input[input_field::fire] != 0 || senses.body[body_field::weapon] != weapon_) {
      input[input_field::weapon] = weapon_;
    }
  }

  /// Null once it has died or is no longer drawn.
  const Pose* find_target(Poses others) const {
    if (!target_) return nullptr;
    const auto found = std::lower_bound(others.begin(), others.end(), *target_,
                                        [](const Pose& pose, Slot id) { return pose.id < id; });
    return found != others.end() && found->id == *target_ && found->is_alive() ? &*found : nullptr;
  }

  /// Stays on a target for as long as it is in sight.
  void look(const Senses& senses) {
    until_look_ = ticks_in(arena_, seconds_between_looks);
    const Vec3 own = position_of(senses.body);
    wanted_error_ = {sample_normal(random_), sample_normal(random_), sample_normal(random_)};
    const Pose* target = find_target(senses.others);
    if (target != nullptr && length(target->position - own) < sight_range &&
        arena_.armoury().can_see(own, target->position)) {
      return;
    }
    target = nearest_enemy_in_sight(arena_, senses, sight_range);
    target_ = target != nullptr ? std::optional(target->id) : std::nullopt;
    // With the wait for a look, this comes to a person's quarter of a second.
    until_reaction_ = ticks_between(arena_, random_, 0.12, 0.25);
    plan_course(senses, target != nullptr ? target : nearest_enemy(arena_, senses));
  }

  /// Towards `enemy`, or else onwards; either way round whatever is ahead.
  void plan_course(const Senses& senses, const Pose* enemy) {
    if (enemy != nullptr) course_ = view_along(enemy->position - position_of(senses.body)).yaw;
    // The side to which it is already swerving comes first, or it would dither before a box.
    const int side = turn_between(course_, view_.yaw) < 0 ? -1 : 1;
    course_ = static_cast<Angle>(course_ + turn_to_open_ground(arena_, senses.body, course_, side));
  }

  /// One change in eight comes with a jump.
  void change_sides(Row input) {
    until_sidestep_ = ticks_between(arena_, random_, 0.3, 0.9);
    side_ = -side_;
    if (random_.below(8) == 0) input[input_field::jump] = 1;
  }

  /// `line` leads from the body's position to the target's.
  void attack(Vec3 line, Row input) {
    error_ = lerp(error_, wanted_error_, drift_share_);
    const View wanted =
        view_along(line + Vec3{0, 0, chest_height} + error_ * aim_error - eye_of({}));
    turn_to(wanted);
    if (std::abs(turn_between(view_.yaw, wanted.yaw)) <= firing_angle) input[input_field::fire] = 1;

    input[input_field::strafe] = side_ * full_stick;
    const double distance = length(line);
    if (distance > far_distance) input[input_field::forward] = full_stick;
    if (distance < near_distance) input[input_field::forward] = -full_stick;
  }

  void turn_to(View wanted) {
    view_ = {turned_towards(view_.yaw, wanted.yaw, turn_limit_),
             turned_towards(view_.pitch, wanted.pitch, turn_limit_)};
  }

  const Arena& arena_;
  Random random_;
  int turn_limit_;
  double drift_share_;
  Angle course_;
  View view_;
  std::optional<Slot> target_;
  /// Both in multiples of `aim_error`.
  Vec3 error_;
  Vec3 wanted_error_;
  Word weapon_ = weapon_number::rifle;
  int side_ = 1;
  int until_look_ = 0;
  /// Goes on below 0 while a target is held, so it is wide.
  Tick until_reaction_ = 0;
  int until_sidestep_ = 0;
  int until_new_weapon_ = 0;
};

}  // namespace

std::unique_ptr<Script> make_fight(const Arena& arena, std::uint64_t seed) {
  return std::make_unique<Fight>(arena, seed);
}

}  // namespace laglab::arena
