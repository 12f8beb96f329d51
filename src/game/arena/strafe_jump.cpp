// The strafe_jump script: a player who never stays on the ground, and strafes to gain speed.
#include <cmath>

#include "core/random.hpp"
#include "game/arena/scripts.hpp"
#include "game/arena/steering.hpp"

namespace laglab::arena {

namespace {

/// A quick flick of the mouse.
constexpr double fastest_turn = 720;
/// Changing sides about once a jump keeps the path roughly straight.
constexpr int looks_on_a_side = 5;

class StrafeJump final : public Script {
 public:
  StrafeJump(const Arena& arena, std::uint64_t seed)
      : arena_(arena),
        turn_limit_(turn_per_tick(arena, fastest_turn)),
        course_(static_cast<Angle>(Random(seed).below(full_turn))),
        yaw_(course_) {}

  void press(const Senses& senses, Row input) override {
    if (--until_look_ <= 0) look_ahead(senses.body);
    // With forward and strafe both held, the push is an eighth of a turn to the side of the view.
    const auto view = static_cast<Angle>(best_push(senses.body) - side_ * (full_turn / 8));
    yaw_ = turned_towards(yaw_, view, turn_limit_);
    input[input_field::yaw] = yaw_;
    input[input_field::forward] = full_stick;
    input[input_field::strafe] = -side_ * full_stick;
    // Pressed on every tick, as with a mouse wheel, so that a stale body cannot spoil the timing.
    input[input_field::jump] = 1;
  }

 private:
  /// The velocity, in multiples of the most speed along a push that still gets all of its gain.
  Vec3 relative_velocity(ConstRow body) const {
    if (body.empty()) return {};
    const Tuning& tuning = arena_.tuning();
    const double most = tuning.run_speed * (1 - tuning.air_acceleration * tuning.slice_seconds);
    const double scale = 1 / (most * tuning.velocity_units);
    return {body[body_field::velocity_x] * scale, body[body_field::velocity_y] * scale, 0};
  }

  void look_ahead(ConstRow body) {
    until_look_ = ticks_in(arena_, seconds_between_looks);
    if (++looks_ % looks_on_a_side == 0) side_ = -side_;
    if (body.empty()) return;
    const Vec3 velocity = relative_velocity(body);
    if (dot(velocity, velocity) > 1) course_ = angle_of(velocity.x, velocity.y);
    const int turn = turn_to_open_ground(arena_, body, course_, side_);
    if (turn != 0) side_ = turn < 0 ? -1 : 1;
    course_ = static_cast<Angle>(course_ + turn);
  }

  /// The push that gains most lies off the velocity by the angle whose cosine is 1 over the
  /// relative speed. Below that speed any push gains, so it follows the course.
  Angle best_push(ConstRow body) const {
    const Vec3 velocity = relative_velocity(body);
    const double squared = dot(velocity, velocity);
    if (squared <= 1) return course_;
    const double tangent = side_ * std::sqrt(squared - 1);
    return angle_of(velocity.x - velocity.y * tangent, velocity.y + velocity.x * tangent);
  }

  const Arena& arena_;
  int turn_limit_;
  Angle course_;
  Angle yaw_;
  /// 1 while strafing left, -1 while strafing right.
  int side_ = 1;
  int until_look_ = 0;
  std::int64_t looks_ = 0;
};

}  // namespace

std::unique_ptr<Script> make_strafe_jump(const Arena& arena, std::uint64_t seed) {
  return std::make_unique<StrafeJump>(arena, seed);
}

}  // namespace laglab::arena
