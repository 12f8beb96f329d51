#include "meters/truth.hpp"

namespace laglab {

void Truth::record(Tick tick, const World& world) {
  newest_ = tick;
  std::vector<Pose>& poses = ticks_[tick];
  poses.resize(world.size());
  EntityId id = 0;
  for (const auto& [schema, capacity] : schema_.tables) {
    for (const EntityId end = id + capacity; id < end; ++id) {
      poses[id] = schema.has_position() && world.exists(id) ? pose_of(id, schema, world.row(id))
                                                            : Pose{id, 0};
    }
  }
}

double Truth::longest_step(EntityId id, Tick tick, Tick reach) const {
  double longest = 0;
  for (Tick each = tick - reach; each < tick + reach; ++each) {
    const Poses from = at(each);
    const Poses to = at(each + 1);
    if (from.empty() || to.empty() || from[id].life != to[id].life) continue;
    longest = std::max(longest, length(to[id].position - from[id].position));
  }
  return longest;
}

}  // namespace laglab
