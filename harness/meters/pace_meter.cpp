#include "meters/pace_meter.hpp"

#include <algorithm>
#include <utility>

namespace laglab {

void PaceMeter::rolled_back(Tick depth) {
  work_ += depth;
  if (run_.is_measuring() && subject_.is_present())
    tally_.rollback_depth.add(static_cast<double>(depth));
}

void PaceMeter::framed(const PeerFrame& frame) {
  subject_.has_played = true;
  const Tick work = std::exchange(work_, 0);
  ticks_ = frame.ticks;
  if (!frame.stalled) {
    last_tick_ = run_.now;
    end_wait();
  }
  if (!run_.is_measuring() || !subject_.is_present()) return;
  if (frame.stalled && !waiting_since_) waiting_since_ = run_.now;
  ++tally_.frames;
  tally_.stalled_frames += frame.stalled ? 1 : 0;
  tally_.worst_work = std::max(tally_.worst_work, work);
  if (subject_.is_spectator) return;
  tally_.input_delay.add(static_cast<double>(frame.input_delay));
  if (!has_split_off) measure_advantage();
}

void PaceMeter::end_wait() {
  if (!waiting_since_) return;
  tally_.waits.add(
      to_seconds(std::max(Time{}, std::min(run_.now, subject_.leaves) - *waiting_since_)));
  waiting_since_.reset();
}

void PaceMeter::measure_advantage() {
  const auto progress = [&](const PaceMeter& peer) {
    return static_cast<double>(peer.ticks_) +
           std::min(1.0, to_seconds(run_.now - peer.last_tick_) * run_.tick_rate.hertz());
  };
  for (const PaceMeter& other : party_) {
    if (&other == this || other.subject_.is_spectator || !other.subject_.is_present() ||
        other.has_split_off)
      continue;
    tally_.advantage += progress(*this) - progress(other);
    ++tally_.advantage_samples;
  }
}

}  // namespace laglab
