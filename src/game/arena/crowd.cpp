#include "game/arena/crowd.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "game/arena/sight.hpp"

namespace laglab::arena {

namespace {

constexpr Word body_height = to_units(hitboxes[part::head].top);
constexpr int nobody = -1;

struct Member {
  Slot slot;
  Spot spot;
  Word z;
  /// The member that came into the same strip before this one.
  int earlier;
  Spot push;
};

/// Along the axis on which they overlap less.
void push_pair(Word hull_width, Member& one, Member& other) {
  const Spot apart{one.spot.x - other.spot.x, one.spot.y - other.spot.y};
  const Word gap = std::max(std::abs(apart.x), std::abs(apart.y));
  if (gap >= hull_width || std::abs(one.z - other.z) >= body_height) return;
  const auto axis = std::abs(apart.x) == gap ? &Spot::x : &Spot::y;
  const Word half = (hull_width - gap + 1) / 2;
  const Word push = apart.*axis < 0 ? -half : half;
  one.push.*axis += push;
  other.push.*axis -= push;
}

}  // namespace

void push_bodies_apart(const Level& level, const Tuning& tuning, World& world, int slots) {
  // Scratch space, kept so that a steady tick allocates nothing. The level is cut into strips as
  // wide as a hull, and a body can touch only those in its own strip and the two beside it.
  thread_local std::vector<Member> members;
  thread_local std::vector<int> newest_in_strip;
  const Word hull_width = 2 * tuning.hull_radius;
  members.clear();
  newest_in_strip.assign(level.side() / hull_width + 3, nobody);

  for (Slot slot = 0; slot < slots; ++slot) {
    const ConstRow body = world.row(slot);
    if (!is_alive(body)) continue;
    const Spot spot = spot_of(level, body);
    const int strip = spot.x / hull_width + 1;
    Member member{slot, spot, body[body_field::z], newest_in_strip[strip], {}};
    for (const int near : {strip - 1, strip, strip + 1}) {
      for (int other = newest_in_strip[near]; other != nobody; other = members[other].earlier) {
        push_pair(hull_width, member, members[other]);
      }
    }
    newest_in_strip[strip] = static_cast<int>(members.size());
    members.push_back(member);
  }
  for (const Member& member : members) {
    if (member.push.x != 0 || member.push.y != 0) {
      shove_body(level, tuning, world.row(member.slot), member.push);
    }
  }
}

}  // namespace laglab::arena
