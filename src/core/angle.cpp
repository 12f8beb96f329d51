#include "core/angle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/maths.hpp"

namespace laglab {

namespace {

constexpr double radians_per_unit = 2 * std::numbers::pi / full_turn;

/// Taylor's series within a quadrant, then whole quarter turns, which are exact.
constexpr Heading direction_by_series(int angle) {
  const double radians = (angle % quarter_turn) * radians_per_unit;
  Heading sum{0, 0};
  Heading term{1, 0};
  for (int power = 1; power <= 24; ++power) {
    sum = {sum.x + term.x, sum.y + term.y};
    term = {-term.y * radians / power, term.x * radians / power};
  }
  for (int quarter = 0; quarter < angle / quarter_turn; ++quarter) sum = {-sum.y, sum.x};
  return sum;
}

constexpr std::array<Heading, 256> directions_every(int step) {
  std::array<Heading, 256> table{};
  for (int index = 0; index < 256; ++index) table[index] = direction_by_series(index * step);
  return table;
}

/// For a ratio of at most tan(22.5°) either way, where five terms are within 0.06 units.
double small_arctangent(double ratio) {
  const double square = ratio * ratio;
  const double series =
      1 + square * (-1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7 + square * (1.0 / 9))));
  return ratio * series * (1 / radians_per_unit);
}

}  // namespace

constinit const std::array<Heading, 256> detail::high_byte_directions = directions_every(256);
constinit const std::array<Heading, 256> detail::low_byte_directions = directions_every(1);

Angle angle_of(double x, double y) {
  const double small = std::min(std::abs(x), std::abs(y));
  const double large = std::max(std::abs(x), std::abs(y));
  if (large == 0) return 0;
  int angle = small > large * (std::numbers::sqrt2 - 1)
                  ? quarter_turn / 2 + nearest(small_arctangent((small - large) / (small + large)))
                  : nearest(small_arctangent(small / large));
  if (std::abs(y) > std::abs(x)) angle = quarter_turn - angle;
  if (x < 0) angle = 2 * quarter_turn - angle;
  return static_cast<Angle>(y < 0 ? -angle : angle);
}

}  // namespace laglab
