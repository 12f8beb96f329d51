// Straight lines through a level: what they meet of its boxes and of bodies' hitboxes.
#pragma once

#include <array>
#include <optional>

#include "game/arena/level.hpp"
#include "game/weapons.hpp"

namespace laglab::arena {

/// A square column about a body's position, in metres. It does not turn with the body, so a pose
/// is all that a hit test needs.
struct Hitbox {
  double half_width;
  double bottom;
  double top;
  /// What it multiplies a weapon's damage by, in hundredths.
  int damage_percent;
};

namespace part {
enum : int { head, torso, legs };
}  // namespace part

/// All lie inside the hull, so no part of a body pokes through a wall.
inline constexpr std::array<Hitbox, 3> hitboxes{
    {{0.15, 1.5, 1.8, 200}, {0.3, 0.9, 1.5, 100}, {0.22, 0, 0.9, 75}}};

constexpr Vec3 eye_of(Vec3 position) { return position + Vec3{0, 0, 1.65}; }

/// From a column's middle to the corner that bounds it on the left as seen along `view`.
constexpr Vec3 left_corner(Vec3 view, double half_width) {
  return {view.y > 0 ? -half_width : half_width, view.x > 0 ? half_width : -half_width, 0};
}

/// Whether `to` is above the floor and inside the walls, and no box lies on the way there.
bool is_line_clear(const Level& level, Vec3 from, Vec3 to);

/// Whether the eye of a body at `viewer` sees a top corner of the target's head or torso. Boxes
/// stand on the floor, so what hides those all but always hides the rest.
bool is_in_sight(const Level& level, Vec3 viewer, Vec3 target);

/// The first living body other than the shooter's that `shot` meets within `range` metres and
/// before any wall. Ids from `slots` on are not bodies.
std::optional<Hit> first_hit(const Level& level, const Shot& shot, double range, Poses poses,
                             int slots);

}  // namespace laglab::arena
