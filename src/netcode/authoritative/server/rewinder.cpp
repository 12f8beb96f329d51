#include "netcode/authoritative/server/rewinder.hpp"

#include <algorithm>

namespace laglab {

namespace {

constexpr Tick least_history = 64;

/// The most time between two snapshots that a frame is taken to have been drawn from.
Time longest_stretch(const RoomFormat& format) {
  return format.snapshot_interval + most_interpolation_margin;
}

}  // namespace

Rewinder::Rewinder(const RoomFormat& format)
    : format_(format),
      history_(
          std::max(least_history, 2 + format.tick_rate.ticks_covering(format.settings.max_rewind +
                                                                      longest_stretch(format))),
          format.schema.slots() * (format.schema.body().size() + 1)),
      projected_(format.tables.front().width()) {}

void Rewinder::remember(Tick tick, const World& world) {
  newest_ = tick;
  copy_row(world.words().first(history_[tick].size()), history_[tick]);
}

Pose Rewinder::seen_pose(Tick tick, Slot slot) {
  const ConstRow body = World::body_in(history_[tick], slot, format_.schema.body().size());
  if (body.empty()) return {slot, 0};
  const Projection& seen = format_.tables.front();
  seen.project(body, projected_);
  return pose_of(slot, seen.schema(), projected_);
}

/// Where the two snapshots could not have made that frame, the ticks around its moment stand in.
Sight Rewinder::made_sound(Sight sight) const {
  constexpr int steps = Sight::steps_a_tick;
  const Rate rate = format_.tick_rate;
  const Tick oldest = std::max<Tick>(0, newest_ - history_.size() + 1);
  if (sight.from >= oldest && sight.from < sight.to && sight.to <= newest_ &&
      rate.time_of(sight.to - sight.from) <= longest_stretch(format_) &&
      sight.moment >= sight.from * steps) {
    const double reach = to_seconds(format_.settings.max_extrapolation) * rate.hertz() * steps;
    sight.moment = std::min(sight.moment, sight.to * steps + round_to_whole(reach));
    return sight;
  }
  const std::int64_t moment = std::clamp(sight.moment, oldest * steps, newest_ * steps);
  return {moment, moment / steps, std::min(moment / steps + 1, newest_)};
}

Poses Rewinder::poses_at(Sight sight, std::span<const EntityId> ids) {
  poses_.clear();
  if (newest_ < 0) return poses_;
  sight = made_sound(sight);
  const double share =
      static_cast<double>(sight.moment - sight.from * Sight::steps_a_tick) /
      static_cast<double>(std::max<Tick>(1, sight.to - sight.from) * Sight::steps_a_tick);
  for (const EntityId id : ids) {
    if (id >= format_.schema.slots()) break;
    const Pose from = seen_pose(sight.from, id);
    Pose& pose = poses_.emplace_back(seen_pose(sight.to, id));
    if (from.life == pose.life) pose.position = lerp(from.position, pose.position, share);
  }
  return poses_;
}

}  // namespace laglab
