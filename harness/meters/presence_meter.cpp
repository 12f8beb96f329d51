#include "meters/presence_meter.hpp"

namespace laglab {

namespace {

std::uint64_t with_id(std::uint64_t digest, EntityId id) { return digest * golden_step + id + 1; }

}  // namespace

void PresenceMeter::shown(Tick tick, std::span<const EntityId> ids) {
  std::uint64_t digest = 0;
  auto id = ids.begin();
  EntityId end = 0;
  for (const auto& [schema, capacity] : schema_.tables) {
    const bool is_drawn = schema.has_position();
    for (end += capacity; id != ids.end() && *id < end; ++id) {
      if (is_drawn) digest = with_id(digest, *id);
    }
  }
  while (!stretches_.empty() && stretches_.front().last < tick - span_) stretches_.pop_front();
  if (stretches_.empty() || stretches_.back().digest != digest) {
    stretches_.push_back({tick, tick, digest});
  }
  stretches_[stretches_.size() - 1].last = tick;
}

void PresenceMeter::drew(const RemoteFrame& frame) {
  if (!subject_.run.is_measuring() || subject_.is_of_old_server) return;
  const Rate rate = subject_.run.tick_rate;
  while (stretches_.size() > 1 && rate.time_of(stretches_.front().last) <= frame.moment) {
    stretches_.pop_front();
  }
  // Between two snapshots that differ, either answer is right.
  if (stretches_.empty() || frame.moment < rate.time_of(stretches_.front().first)) return;
  std::uint64_t digest = 0;
  for (const Pose& pose : frame.poses) digest = with_id(digest, pose.id);
  FrameTally& tally = subject_.tally.frames;
  ++tally.roll_calls;
  tally.mismatched += digest == stretches_.front().digest ? 0 : 1;
}

}  // namespace laglab
