#include "netcode/authoritative/client/interpolator.hpp"

#include <utility>

namespace laglab {

void Interpolator::take(Tick tick, const View& view, Time arrival) {
  if (clock_) {
    clock_->take(tick, arrival);
  } else {
    clock_.emplace(format_, tick, arrival);
  }
  ticks_.push_back(tick);

  const Time time = format_.tick_rate.time_of(tick);
  std::size_t index = 0;
  for (View::Cursor entity(format_, view); !entity.done(); entity.next()) {
    const EntityId id = entity.id();
    const Schema& schema = format_.seen(id).schema();
    if (!schema.has_position()) continue;
    if (index < tracks_.size() && tracks_[index].id() < id) index = pass_absent(index, id, time);
    if (index == tracks_.size() || tracks_[index].id() != id) {
      if (entity.is_deferred()) continue;
      tracks_.emplace(tracks_.begin() + static_cast<std::ptrdiff_t>(index), id);
    }
    if (!entity.is_deferred()) {
      Track::Sample& sample = tracks_[index].add(time);
      sample.position = schema.position(entity.row());
      sample.life = schema.life(entity.row());
      sample.present = true;
    }
    ++index;
  }
  pass_absent(index, INT32_MAX, time);
}

std::size_t Interpolator::pass_absent(std::size_t index, EntityId id, Time time) {
  while (index < tracks_.size() && tracks_[index].id() < id) {
    Track& track = tracks_[index];
    if (track.newest().present) track.add(time);
    if (track.newest().time <= frame_.moment) {
      tracks_.erase(tracks_.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      ++index;
    }
  }
  return index;
}

const RemoteFrame* Interpolator::draw(Time now) {
  if (!clock_) return nullptr;
  const Time moment = clock_->moment_at(now);
  while (ticks_.size() > 2 && format_.tick_rate.time_of(ticks_[1]) <= moment) ticks_.pop_front();
  from_ = ticks_.front();
  to_ = ticks_[ticks_.size() > 1 ? 1 : 0];

  const Time previous = std::exchange(frame_.moment, moment);
  const NetcodeSettings& settings = format_.settings;
  bool extrapolated = false;
  poses_.resize(tracks_.size());
  Pose* next = poses_.data();
  for (Track& track : tracks_) {
    if (!track.draw(moment, previous, settings, *next)) continue;
    ++next;
    extrapolated |= track.is_starved();
  }
  frame_.poses = {poses_.data(), next};
  frame_.extrapolated = extrapolated;
  return &frame_;
}

std::optional<Sight> Interpolator::sight() const {
  if (from_ < 0) return std::nullopt;
  const double ticks = to_seconds(frame_.moment) * format_.tick_rate.hertz();
  return Sight{round_to_whole(ticks * Sight::steps_a_tick), from_, to_};
}

}  // namespace laglab
