// arena's mover against the formulas of its motion, in levels built by hand.
#include <doctest/doctest.h>

#include "core/angle.hpp"
#include "game/player.hpp"

using namespace laglab;
using namespace laglab::arena;
using namespace laglab::test;

namespace {

Box box(double west, double south, double east, double north, double top) {
  return {to_units(west), to_units(south), to_units(east), to_units(north), to_units(top)};
}

/// A body that starts at (10, 10) in a level of 200 m.
struct Course {
  explicit Course(double rate, std::vector<Box> boxes = {})
      : hertz(rate), level(to_units(200), std::move(boxes)), tuning(tuning_for(Rate(rate))) {
    body[body_field::x] = body[body_field::y] = to_units(10);
    body[body_field::on_ground] = 1;
  }

  void hold(const Input& input, double seconds) {
    for (int tick = 0; tick < std::max(1, nearest(seconds * hertz)); ++tick) {
      move_body(level, tuning, body, input);
      peak = std::max(peak, metres(body_field::z));
    }
  }

  double metres(std::size_t axis) const { return body[axis] / double{units_per_metre}; }
  double speed() const {
    return std::hypot(body[body_field::velocity_x], body[body_field::velocity_y]) /
           tuning.velocity_units;
  }

  double hertz;
  Level level;
  Tuning tuning;
  std::array<Word, body_field::count> body{};
  double peak = 0;
};

Input running(double degrees = 0, Word forward = full_stick, Word strafe = 0) {
  return {static_cast<Angle>(angle_from_degrees(degrees)), 0, forward, strafe};
}

Input pressing(std::size_t field, Input input = {}) {
  input[field] = 1;
  return input;
}

}  // namespace

TEST_CASE("a body reaches its wished speed and friction brings it to rest") {
  for (const double hertz : {1, 10, 60, 240, 1000}) {
    CAPTURE(hertz);
    Course course(hertz);
    for (const Input& input : {running(), running(0, full_stick, -full_stick), running(180, -16)}) {
      course.hold(input, 2);
      CHECK(std::abs(course.speed() - course.tuning.run_speed) < 0.1);
    }
    course.hold(pressing(input_field::walk, running()), 2);
    CHECK(std::abs(course.speed() - course.tuning.walk_speed) < 0.1);
    course.hold({}, 1);
    CHECK(course.speed() == 0);
  }
}

TEST_CASE("a jump rises by its speed squared over twice gravity and takes one draw") {
  for (const double hertz : {10, 60, 240, 1000}) {
    CAPTURE(hertz);
    Course course(hertz);
    course.tuning.jump_spread = 0;
    course.hold(pressing(input_field::jump), 0.3);
    course.hold({}, 1);
    CHECK(std::abs(course.peak - 6.75 * 6.75 / (2 * 20)) < 0.02);
    CHECK(course.body[body_field::on_ground] == 1);
    CHECK(course.body[body_field::draws] == 1);
  }
}

TEST_CASE("jump speeds vary by 3% either way") {
  Course course(60);
  std::vector<double> peaks;
  for (int jump = 0; jump < 200; ++jump) {
    course.hold(pressing(input_field::jump), 0);
    course.hold({}, 1);
    peaks.push_back(std::exchange(course.peak, 0));
  }
  const auto [lowest, highest] = std::ranges::minmax(peaks);
  CHECK(std::abs(std::sqrt(highest / lowest) - 1.03 / 0.97) < 0.005);
}

TEST_CASE("a body slides along a thin wall and never tunnels through it") {
  for (const double hertz : {1, 60, 1000}) {
    Course course(hertz, {box(15, 0, 15.01, 200, 4)});
    course.body[body_field::velocity_x] = nearest(60 * course.tuning.velocity_units);
    course.hold(running(45), 3);
    CHECK(course.metres(body_field::x) == 14.6);
    CHECK(course.metres(body_field::y) > 25);
  }
}

TEST_CASE("a body climbs steps but not a ledge and falls off the far end") {
  Course stairs(60, {box(12, 0, 13, 20, 0.4), box(13, 0, 15, 20, 0.8)});
  stairs.hold(running(), 2);
  CHECK(stairs.peak == 0.8);
  CHECK(stairs.metres(body_field::x) > 20);
  CHECK(stairs.metres(body_field::z) == 0);

  Course ledge(60, {box(12, 0, 15, 20, 0.5)});
  ledge.hold(running(), 2);
  CHECK(ledge.metres(body_field::x) == 11.6);
  ledge.hold(pressing(input_field::jump, running()), 2);
  CHECK(ledge.metres(body_field::x) > 15);
}

TEST_CASE("pitch stops short of straight up and down") {
  Course course(60);
  for (const int sign : {1, -1}) {
    course.hold({0, static_cast<Angle>(sign * angle_from_degrees(120))}, 0);
    CHECK(course.body[body_field::pitch] == static_cast<Angle>(sign * angle_from_degrees(89)));
  }
}
