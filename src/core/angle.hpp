// 16-bit angles, and trigonometry on them that gives the same bits on every processor.
#pragma once

#include <array>
#include <cstdint>

namespace laglab {

/// Counter-clockwise from the x axis; it wraps at a full turn.
using Angle = std::uint16_t;

inline constexpr int full_turn = 1 << 16;
inline constexpr int quarter_turn = full_turn / 4;

constexpr int angle_from_degrees(double degrees) {
  return static_cast<int>(degrees * full_turn / 360);
}

/// The short way round, negative when it is clockwise.
constexpr int turn_between(Angle from, Angle to) { return static_cast<std::int16_t>(to - from); }

/// A unit vector: the cosine and sine of an angle.
struct Heading {
  double x = 1;
  double y = 0;
};

constexpr Heading rotated(Heading direction, Heading by) {
  return {direction.x * by.x - direction.y * by.y, direction.y * by.x + direction.x * by.y};
}

namespace detail {
// One table for each byte of an angle: 8 kB in all, where one for whole angles would take 1 MB.
extern const std::array<Heading, 256> high_byte_directions;
extern const std::array<Heading, 256> low_byte_directions;
}  // namespace detail

/// Within 1e-14, and exact along the axes.
inline Heading direction_of(Angle angle) {
  return rotated(detail::high_byte_directions[angle >> 8],
                 detail::low_byte_directions[angle & 0xff]);
}

/// atan2(y, x), within one unit; 0 for the origin.
Angle angle_of(double x, double y);

}  // namespace laglab
