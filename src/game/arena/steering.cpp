#include "game/arena/steering.hpp"

namespace laglab::arena {

namespace {

/// Probes are squares somewhat wider than a hull, so that no box fits between two of them.
constexpr Word probe_radius = to_units(0.55);
constexpr Word probe_spacing = to_units(1.3);
/// 5.2 m: two turning radii at a run, which is what getting out of a corner takes.
constexpr int probes = 4;
/// A little more than the angle that a pillar fills at that distance.
constexpr int search_step = angle_from_degrees(22.5);

bool is_open(const Level& level, Spot spot, Word climbable, Angle heading) {
  const Heading direction = direction_of(heading);
  const Spot step{nearest(direction.x * probe_spacing), nearest(direction.y * probe_spacing)};
  for (int probe = 0; probe < probes; ++probe) {
    spot = {spot.x + step.x, spot.y + step.y};
    if (!level.is_clear(spot, probe_radius, climbable)) return false;
  }
  return true;
}

}  // namespace

int turn_to_open_ground(const Arena& arena, ConstRow body, Angle heading, int side) {
  const Level& level = arena.level();
  const Spot spot = spot_of(level, body);
  const Word climbable = std::min(body[body_field::z], ceiling) + arena.tuning().step_height;
  const auto opens = [&](int turn) {
    return is_open(level, spot, climbable, static_cast<Angle>(heading + turn));
  };
  if (opens(0)) return 0;
  for (int turn = search_step; turn < full_turn / 2; turn += search_step) {
    if (opens(side * turn)) return side * turn;
    if (opens(-side * turn)) return -side * turn;
  }
  return side * quarter_turn;
}

}  // namespace laglab::arena
