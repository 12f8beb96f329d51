#include "netcode/authoritative/client/interpolator.hpp"

#include <utility>

namespace laglab {

void Interpolator::take(Tick tick, const View& view, Time arrival) {
  if (clock_) {
    clock_->take(tick, arrival);
  } else {
    clock_.emplace(format_, tick, arrival);
  }
  for (const Track& track : tracks_) track.prefetch_for_add();
  ticks_.push_back(tick);
  if (any_starved_) next_change_ = -never;

  const Time time = format_.tick_rate.time_of(tick);
  auto track = tracks_.begin();
  bool has_leavers = false;
  const auto pass_absent = [&](EntityId end) {
    for (; track != tracks_.end() && track->id() < end; ++track) {
      if (track->newest().present) track->add(time) = {time};
      has_leavers |= track->is_gone_by(frame_.moment);
    }
  };
  for (View::Cursor entity(format_, view); !entity.done(); entity.next()) {
    const EntityId id = entity.id();
    const Schema& schema = format_.seen(id).schema();
    if (!schema.has_position()) continue;
    pass_absent(id);
    Track* known = track != tracks_.end() && track->id() == id ? &*track++ : nullptr;
    if (entity.is_deferred()) continue;
    Track::Sample& sample = (known != nullptr ? *known : newcomers_.emplace_back(id)).add(time);
    sample.position = schema.position(entity.row());
    sample.life = schema.life(entity.row());
    sample.present = true;
  }
  pass_absent(INT32_MAX);
  if (has_leavers || !newcomers_.empty()) renew_tracks();
}

/// All at once, since one at a time would move the rest for each.
void Interpolator::renew_tracks() {
  next_change_ = -never;
  std::erase_if(tracks_, [&](const Track& track) { return track.is_gone_by(frame_.moment); });
  std::size_t old = tracks_.size();
  tracks_.resize(old + newcomers_.size(), Track(0));
  for (auto place = tracks_.rbegin(); !newcomers_.empty(); ++place) {
    if (old > 0 && tracks_[old - 1].id() > newcomers_.back().id()) {
      *place = std::move(tracks_[--old]);
    } else {
      *place = std::move(newcomers_.back());
      newcomers_.pop_back();
    }
  }
}

const RemoteFrame* Interpolator::draw(Time now) {
  if (!clock_) return nullptr;
  const Time moment = clock_->moment_at(now);
  while (ticks_.size() > 2 && format_.tick_rate.time_of(ticks_[1]) <= moment) ticks_.pop_front();
  from_ = ticks_.front();
  to_ = ticks_[ticks_.size() > 1 ? 1 : 0];

  const Time previous = std::exchange(frame_.moment, moment);
  if (moment >= next_change_) change_stretches(previous);
  Pose* pose = poses_.data();
  if (moment >= all_eased_at_) {
    for (const Track* track : shown_) pose++->position = track->on_stretch(moment);
  } else {
    for (const Track* track : shown_)
      pose++->position = track->position_at(moment, format_.settings);
  }
  return &frame_;
}

void Interpolator::change_stretches(Time previous) {
  const Time moment = frame_.moment;
  Time next_change = never;
  Time last_change = -never;
  Time all_eased_at = -never;
  bool extrapolated = false;
  for (const Track& track : tracks_) track.prefetch_for_change();
  shown_.resize(tracks_.size());
  poses_.resize(tracks_.size());
  std::size_t count = 0;
  for (Track& track : tracks_) {
    if (moment >= track.until()) track.change_stretch(moment, previous, format_.settings);
    next_change = std::min(next_change, track.until());
    last_change = std::max(last_change, track.until());
    if (!track.is_shown()) continue;
    all_eased_at = std::max(all_eased_at, track.eased_at());
    extrapolated |= track.is_starved();
    shown_[count] = &track;
    poses_[count].id = track.id();
    poses_[count++].life = track.life();
  }
  shown_.resize(count);
  next_change_ = next_change;
  any_starved_ = last_change == never;
  all_eased_at_ = all_eased_at;
  frame_.poses = {poses_.data(), count};
  frame_.extrapolated = extrapolated;
}

std::optional<Sight> Interpolator::sight() const {
  if (from_ < 0) return std::nullopt;
  const double ticks = to_seconds(frame_.moment) * format_.tick_rate.hertz();
  return Sight{round_to_whole(ticks * Sight::steps_a_tick), from_, to_};
}

}  // namespace laglab
