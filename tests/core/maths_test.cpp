// The deterministic maths against libm, and the samplers against their distributions.
#include "core/maths.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/angle.hpp"
#include "core/samplers.hpp"

using namespace laglab;

namespace {

constexpr double radians_per_unit = 2 * std::numbers::pi / full_turn;

double share_above(double (*sample)(Random&), double threshold) {
  constexpr int draws = 200'000;
  Random random(1);
  int above = 0;
  for (int draw = 0; draw < draws; ++draw) above += sample(random) > threshold ? 1 : 0;
  return static_cast<double>(above) / draws;
}

}  // namespace

TEST_CASE("every angle's direction agrees with libm and leads back to the angle") {
  double worst = 0;
  int wrong_angles = 0;
  for (int angle = 0; angle < full_turn; ++angle) {
    const Heading direction = direction_of(static_cast<Angle>(angle));
    worst = std::max({worst, std::abs(direction.x - std::cos(angle * radians_per_unit)),
                      std::abs(direction.y - std::sin(angle * radians_per_unit))});
    if (angle_of(7 * direction.x, 7 * direction.y) != angle) ++wrong_angles;
  }
  CHECK(worst < 1e-14);
  CHECK(wrong_angles == 0);
  CHECK(direction_of(quarter_turn).x == 0);
  CHECK(angle_of(0, 0) == 0);
}

TEST_CASE("turns take the short way round") {
  CHECK(turn_between(65'530, 4) == 10);
  CHECK(turn_between(4, 65'530) == -10);
}

TEST_CASE("logarithm and exponential agree with libm") {
  Random random(1);
  double worst_log = 0;
  double worst_exp = 0;
  for (int draw = 0; draw < 20'000; ++draw) {
    const double range = draw % 2 == 0 ? 1 : 690;
    const double power = sample_uniform(random, -range, range);
    const double value = std::exp(power);
    worst_log = std::max(worst_log, std::abs(natural_log(value) / std::log(value) - 1));
    worst_exp = std::max(worst_exp, std::abs(natural_exp(power) / value - 1));
  }
  CHECK(worst_log < 1e-14);
  CHECK(worst_exp < 1e-12);
  CHECK(natural_log(1) == 0);
}

TEST_CASE("rounding is to the nearest and alike on both sides of 0") {
  CHECK(nearest(2.6) == 3);
  CHECK(nearest(-2.6) == -3);
  CHECK(nearest(2.5) == 2);
  CHECK(nearest(-2.5) == -2);
  CHECK(nearest(-2'000'000'000.4) == -2'000'000'000);
}

TEST_CASE("samplers have the tails of their distributions") {
  CHECK(std::abs(share_above(sample_normal, 0) - 0.5) < 0.004);
  CHECK(std::abs(share_above(sample_normal, 2.326) - 0.01) < 0.001);
  CHECK(std::abs(share_above(sample_exponential, 3) - std::exp(-3)) < 0.002);
  // Twice the least value lies 0.664 deviations above the mean, and is passed one time in 2^3.
  CHECK(std::abs(share_above(sample_pareto, 0.664) - 0.125) < 0.003);
  CHECK(share_above(sample_pareto, -0.65) == 1);
  CHECK(share_above(sample_pareto, 19.1) == 0);
}
