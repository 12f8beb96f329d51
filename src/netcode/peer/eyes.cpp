#include "netcode/peer/eyes.hpp"

#include <algorithm>
#include <utility>

namespace laglab {

void Eyes::look(const World& world) {
  world_ = &world;
  poses_.resize(world.size());
  Pose* next = poses_.data();
  EntityId id = 0;
  for (const auto& [schema, capacity] : schema_.tables) {
    const EntityId end = id + capacity;
    if (!schema.has_position()) id = end;
    for (; id < end; ++id) {
      if (world.exists(id)) *next++ = pose_of(id, schema, world.row(id));
    }
  }
  seen_ = next - poses_.data();
  passed_ = 0;
}

Senses Eyes::senses_of(Slot slot, Time elapsed) {
  return {elapsed, world_->exists(slot) ? world_->row(slot) : ConstRow{}, slot, all_but(slot)};
}

/// One swap hides the next body in place of the last, so a whole room costs no more than one look.
Poses Eyes::all_but(Slot slot) {
  const std::span<Pose> poses(poses_.data(), seen_);
  while (passed_ < seen_ && poses[passed_].id <= slot) std::swap(poses[0], poses[passed_++]);
  if (passed_ == 0) return poses;
  if (poses[0].id == slot) return poses.subspan(1);
  std::ranges::rotate(poses.first(std::exchange(passed_, 0)), poses.begin() + 1);
  return poses;
}

}  // namespace laglab
