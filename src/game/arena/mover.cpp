#include "game/arena/mover.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "game/body_random.hpp"

namespace laglab::arena {

namespace {

/// Longer ticks are cut up, so that friction stays stable and a stride stays short.
constexpr double slowest_slice_rate = 30;
/// Just short of straight up, where yaw would mean nothing.
constexpr int pitch_limit = angle_from_degrees(89);

struct Motion {
  Spot spot;
  Word z = 0;
  Vec3 velocity;
  bool on_ground = false;
};

/// Where the player wants to go, and how fast.
struct Wish {
  Heading direction;
  double speed = 0;
};

Wish wish_of(const Tuning& tuning, ConstRow input) {
  const double forward = std::clamp(input[input_field::forward], -full_stick, full_stick);
  const double left = -std::clamp(input[input_field::strafe], -full_stick, full_stick);
  const double push = std::max(std::abs(forward), std::abs(left));
  if (push == 0) return {};
  const double to_unit = 1 / std::sqrt(forward * forward + left * left);
  const Heading facing = direction_of(static_cast<Angle>(input[input_field::yaw]));
  const double speed = input[input_field::walk] != 0 ? tuning.walk_speed : tuning.run_speed;
  return {rotated(facing, {forward * to_unit, left * to_unit}), speed * push * (1.0 / full_stick)};
}

double squared_ground_speed(Vec3 velocity) {
  return velocity.x * velocity.x + velocity.y * velocity.y;
}

void scale_ground_speed(Vec3& velocity, double factor) {
  velocity.x *= factor;
  velocity.y *= factor;
}

void apply_friction(const Tuning& tuning, Vec3& velocity) {
  const double squared = squared_ground_speed(velocity);
  double lost = tuning.friction * tuning.slice_seconds;
  if (squared > 0 && squared < tuning.stop_speed * tuning.stop_speed) {
    lost *= tuning.stop_speed / std::sqrt(squared);
  }
  scale_ground_speed(velocity, std::max(0.0, 1 - lost));
}

/// Only the speed along the wish is capped, which is why strafing in the air gains speed.
void accelerate(const Tuning& tuning, const Wish& wish, double acceleration, Vec3& velocity) {
  const double along = velocity.x * wish.direction.x + velocity.y * wish.direction.y;
  const double gain =
      std::min(std::max(wish.speed - along, 0.0), acceleration * wish.speed * tuning.slice_seconds);
  velocity.x += gain * wish.direction.x;
  velocity.y += gain * wish.direction.y;
  const double squared = squared_ground_speed(velocity);
  if (squared > tuning.speed_limit * tuning.speed_limit) {
    scale_ground_speed(velocity, tuning.speed_limit / std::sqrt(squared));
  }
}

/// Cuts a move along one axis short where it would enter the span from `low` to `high`.
Word stop_at_span(Word from, Word to, Word low, Word high) {
  if (from <= low) return std::min(to, low);
  return from >= high ? std::max(to, high) : to;
}

// Left to itself the compiler calls these two, which makes a move an eighth slower.

[[gnu::always_inline]] inline Spot stride_from(const Tuning& tuning, Spot from, Spot move) {
  const Word longest = Level::reach - tuning.hull_radius;
  return {from.x + std::clamp(move.x, -longest, longest),
          from.y + std::clamp(move.y, -longest, longest)};
}

/// Sweeps the hull along x and then along y, in whole units: it slides along whatever stops it,
/// and no rounding can leave it inside a box. `boxes` are those near `from`.
[[gnu::always_inline]] inline Spot sweep(const Level& level, std::span<const Box> boxes,
                                         Word radius, Word climbable, Spot from, Spot wanted) {
  Spot to{std::clamp(wanted.x, radius, level.side() - radius),
          std::clamp(wanted.y, radius, level.side() - radius)};
  for (const Box& box : boxes) {
    if (box.spans_y(from.y, radius) && box.top > climbable) {
      to.x = stop_at_span(from.x, to.x, box.west - radius, box.east + radius);
    }
  }
  for (const Box& box : boxes) {
    if (box.spans_x(to.x, radius) && box.top > climbable) {
      to.y = stop_at_span(from.y, to.y, box.south - radius, box.north + radius);
    }
  }
  return to;
}

/// Moves over the ground for a slice, and returns the height of the ground where it ends.
Word slide(const Level& level, const Tuning& tuning, Motion& motion) {
  const Word radius = tuning.hull_radius;
  const double to_stride = tuning.slice_seconds * units_per_metre;
  const Spot wanted =
      stride_from(tuning, motion.spot,
                  {nearest(motion.velocity.x * to_stride), nearest(motion.velocity.y * to_stride)});
  const std::span<const Box> boxes = level.boxes_near(motion.spot);
  const Spot to = sweep(level, boxes, radius, motion.z + tuning.step_height, motion.spot, wanted);
  if (to.x != wanted.x) motion.velocity.x = 0;
  if (to.y != wanted.y) motion.velocity.y = 0;
  motion.spot = to;

  Word ground = 0;
  for (const Box& box : boxes) {
    if (box.covers(to, radius)) ground = std::max(ground, box.top);
  }
  return ground;
}

/// Follows steps up and down, or else flies.
void settle(const Tuning& tuning, Word ground, Motion& motion) {
  if (motion.on_ground && motion.z - ground <= tuning.step_height) {
    motion.z = ground;
    return;
  }
  // The slice's mean speed gives the same arc at every tick rate.
  const double pull = tuning.gravity * tuning.slice_seconds;
  const Word rise = to_units((motion.velocity.z - pull / 2) * tuning.slice_seconds);
  motion.velocity.z -= pull;
  motion.z = std::clamp(motion.z + rise, ground, ceiling);
  motion.on_ground = motion.z == ground && motion.velocity.z <= 0;
  if (motion.on_ground) motion.velocity.z = 0;
}

void jump(const Tuning& tuning, Row body, Motion& motion) {
  const std::uint32_t draw = draw_from_body(body[body_field::generator], body[body_field::draws]);
  motion.velocity.z = tuning.jump_speed * (1 + tuning.jump_spread * (draw * 0x1p-31 - 1));
  motion.on_ground = false;
}

Motion read_motion(const Level& level, const Tuning& tuning, ConstRow body) {
  const double unit = 1 / tuning.velocity_units;
  return {spot_of(level, body),
          std::clamp(body[body_field::z], 0, ceiling),
          {body[body_field::velocity_x] * unit, body[body_field::velocity_y] * unit,
           body[body_field::velocity_z] * unit},
          body[body_field::on_ground] != 0};
}

void write_motion(const Tuning& tuning, const Motion& motion, Row body) {
  body[body_field::x] = motion.spot.x;
  body[body_field::y] = motion.spot.y;
  body[body_field::z] = motion.z;
  body[body_field::velocity_x] = nearest(motion.velocity.x * tuning.velocity_units);
  body[body_field::velocity_y] = nearest(motion.velocity.y * tuning.velocity_units);
  body[body_field::velocity_z] = nearest(motion.velocity.z * tuning.velocity_units);
  body[body_field::on_ground] = motion.on_ground ? 1 : 0;
}

}  // namespace

Tuning tuning_for(Rate tick_rate) {
  Tuning tuning;
  tuning.slices = static_cast<int>(std::ceil(slowest_slice_rate / tick_rate.hertz()));
  tuning.slice_seconds = 1 / (tick_rate.hertz() * tuning.slices);
  tuning.velocity_units = velocity_units(tick_rate);
  return tuning;
}

Angle pitch_of(ConstRow input) {
  const int pitch = turn_between(0, static_cast<Angle>(input[input_field::pitch]));
  return static_cast<Angle>(std::clamp(pitch, -pitch_limit, pitch_limit));
}

void shove_body(const Level& level, const Tuning& tuning, Row body, Spot push) {
  const Spot from = spot_of(level, body);
  // A shove climbs no step, so the body's height stays right.
  const Spot to = sweep(level, level.boxes_near(from), tuning.hull_radius, body[body_field::z],
                        from, stride_from(tuning, from, push));
  body[body_field::x] = to.x;
  body[body_field::y] = to.y;
}

void move_body(const Level& level, const Tuning& tuning, Row body, ConstRow input) {
  body[body_field::pitch] = pitch_of(input);
  body[body_field::yaw] = static_cast<Angle>(input[input_field::yaw]);

  const Wish wish = wish_of(tuning, input);
  Motion motion = read_motion(level, tuning, body);
  // Jumping comes before friction, so a jump on the tick after landing keeps its speed.
  if (input[input_field::jump] != 0 && motion.on_ground) jump(tuning, body, motion);
  for (int slice = 0; slice < tuning.slices; ++slice) {
    if (motion.on_ground) apply_friction(tuning, motion.velocity);
    accelerate(tuning, wish,
               motion.on_ground ? tuning.ground_acceleration : tuning.air_acceleration,
               motion.velocity);
    settle(tuning, slide(level, tuning, motion), motion);
  }
  write_motion(tuning, motion, body);
}

}  // namespace laglab::arena
