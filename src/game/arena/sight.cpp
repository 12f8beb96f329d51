#include "game/arena/sight.hpp"

#include <algorithm>
#include <cmath>

namespace laglab::arena {

namespace {

/// More than from a body's middle to a corner of its widest hitbox.
constexpr double body_radius = 1.5 * hitboxes[part::torso].half_width;

/// The points `origin + step * t`, for t from 0 up.
class Ray {
 public:
  Ray(Vec3 origin, Vec3 step)
      : origin_(origin), per_step_{inverse(step.x), inverse(step.y), inverse(step.z)} {}

  /// The t at which it enters the box between two corners, or `limit` if not before that.
  double entry(Vec3 low, Vec3 high, double limit) const {
    double enters = 0;
    double leaves = limit;
    const auto clip = [&](double from, double to, double per_step) {
      enters = std::max(enters, std::min(from * per_step, to * per_step));
      leaves = std::min(leaves, std::max(from * per_step, to * per_step));
    };
    clip(low.x - origin_.x, high.x - origin_.x, per_step_.x);
    clip(low.y - origin_.y, high.y - origin_.y, per_step_.y);
    clip(low.z - origin_.z, high.z - origin_.z, per_step_.z);
    return enters < leaves ? enters : limit;
  }

 private:
  /// Finite for a ray along an axis, since 0 times infinity is not a number.
  static double inverse(double step) { return step == 0 ? 1e30 : 1 / step; }

  Vec3 origin_;
  Vec3 per_step_;
};

Vec3 corner(Word x, Word y, Word z) {
  return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
}

}  // namespace

bool is_line_clear(const Level& level, Vec3 from, Vec3 to) {
  const Vec3 start = from * units_per_metre;
  const Vec3 end = to * units_per_metre;
  if (std::min({end.x, end.y, end.z}) < 0 || std::max(end.x, end.y) > level.side()) return false;

  // The line is cut into pieces that each lie within Level::reach of their middle.
  const Vec3 line = end - start;
  const int pieces = nearest(std::max(std::abs(line.x), std::abs(line.y)) / (2 * Level::reach)) + 1;
  const Vec3 piece = line * (1.0 / pieces);
  const Ray ray(start, line);
  const auto inside = [&](double at) { return std::clamp(nearest(at), 0, level.side()); };
  for (int index = 0; index < pieces; ++index) {
    const Vec3 middle = start + piece * (index + 0.5);
    for (const Box& box : level.boxes_near({inside(middle.x), inside(middle.y)})) {
      const Vec3 low = corner(box.west, box.south, -1);
      if (ray.entry(low, corner(box.east, box.north, box.top), 1) < 1) return false;
    }
  }
  return true;
}

bool is_in_sight(const Level& level, Vec3 viewer, Vec3 target) {
  const Vec3 eye = eye_of(viewer);
  return std::ranges::any_of(std::array{part::head, part::torso}, [&](int index) {
    const Vec3 top = target + Vec3{0, 0, hitboxes[index].top};
    const Vec3 left = left_corner(target - viewer, hitboxes[index].half_width);
    return is_line_clear(level, eye, top + left) || is_line_clear(level, eye, top - left);
  });
}

std::optional<Hit> first_hit(const Level& level, const Shot& shot, double range, Poses poses,
                             int slots) {
  const Ray ray(shot.origin, shot.direction);
  std::optional<Hit> hit;
  double distance = range;
  for (const Pose& pose : poses) {
    // Nearly every body is far to one side of the shot.
    const Vec3 offset = pose.position - shot.origin;
    if (std::abs(offset.x * shot.direction.y - offset.y * shot.direction.x) > body_radius) continue;
    if (pose.id >= slots || pose.id == shot.shooter || !pose.is_alive()) continue;
    for (std::size_t index = 0; index < hitboxes.size(); ++index) {
      const Hitbox& box = hitboxes[index];
      const double entry =
          ray.entry(pose.position + Vec3{-box.half_width, -box.half_width, box.bottom},
                    pose.position + Vec3{box.half_width, box.half_width, box.top}, distance);
      if (entry >= distance) continue;
      distance = entry;
      hit = Hit{pose.id, pose.life, static_cast<int>(index)};
    }
  }
  const Vec3 impact = shot.origin + shot.direction * distance;
  return hit && is_line_clear(level, shot.origin, impact) ? hit : std::nullopt;
}

}  // namespace laglab::arena
