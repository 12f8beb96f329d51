#include "netcode/authoritative/client/track.hpp"

namespace laglab {

void Track::change_stretch(Time moment, Time previous, const NetcodeSettings& settings) {
  const bool was_guessing = shown_ && until_ == -never;
  if (was_guessing) [[unlikely]]
    offset_ = position_at(previous, settings);
  const Word life_before = life_;
  while (samples_.size() > 2 && samples_[1].time <= moment) samples_.pop_front();
  const Sample& from = samples_.front();
  const bool has_pair = samples_.size() > 1 && moment >= from.time;
  const Sample& to = has_pair ? samples_[1] : from;

  // A death, a respawn or a departure shows as soon as the last sample before it has passed, since
  // there is no path from one life to the next.
  const bool is_path = has_pair && from.present && from.life == to.life;
  shown_ = to.present && (moment >= to.time || (has_pair ? from.present : shown_));
  life_ = to.life;
  end_ = to.position;
  velocity_ = is_path ? (to.position - from.position) *
                            (1 / static_cast<double>((to.time - from.time).count()))
                      : Vec3{};
  ends_at_ = to.time;
  stops_at_ = to.time + settings.max_extrapolation;
  until_ = moment < to.time ? to.time : never;

  if (to.life != life_before) {
    eased_at_ = -never;
  } else if (was_guessing) {
    offset_ = offset_ - on_stretch(previous);
    eased_at_ = length(offset_) < settings.snap_distance ? previous + settings.smoothing : -never;
  }
}

Vec3 Track::position_at(Time moment, const NetcodeSettings& settings) const {
  const Time left = eased_at_ - moment;
  if (left <= Time{}) return on_stretch(moment);
  if (left >= settings.smoothing) return on_stretch(moment) + offset_;
  return on_stretch(moment) + offset_ * (to_seconds(left) / to_seconds(settings.smoothing));
}

}  // namespace laglab
