#include "game/arena/targeting.hpp"

#include <limits>

namespace laglab::arena {

namespace {

/// `accepts` is asked only about an enemy that is the nearest so far.
template <class Accepts>
const Pose* nearest_accepted(const Arena& arena, const Senses& senses, double range,
                             Accepts accepts) {
  const Vec3 own = position_of(senses.body);
  const Pose* found = nullptr;
  double least = range * range;
  for (const Pose& pose : senses.others) {
    const Vec3 line = pose.position - own;
    if (dot(line, line) >= least || !pose.is_alive()) continue;
    if (!arena.armoury().are_enemies(senses.slot, pose.id) || !accepts(own, pose)) continue;
    least = dot(line, line);
    found = &pose;
  }
  return found;
}

}  // namespace

View view_along(Vec3 line) {
  return {angle_of(line.x, line.y), angle_of(length({line.x, line.y, 0}), line.z)};
}

const Pose* nearest_enemy(const Arena& arena, const Senses& senses) {
  return nearest_accepted(arena, senses, std::numeric_limits<double>::infinity(),
                          [](Vec3, const Pose&) { return true; });
}

const Pose* nearest_enemy_in_sight(const Arena& arena, const Senses& senses, double range) {
  return nearest_accepted(arena, senses, range, [&](Vec3 own, const Pose& pose) {
    return arena.armoury().can_see(own, pose.position);
  });
}

}  // namespace laglab::arena
