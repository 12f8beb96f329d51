// A point or a displacement in metres; z is up.
#pragma once

#include <cmath>

namespace laglab {

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 lerp(Vec3 from, Vec3 to, double share) { return from + (to - from) * share; }

/// IEEE 754 rounds a square root exactly, so this is the same everywhere.
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

}  // namespace laglab
