#include "meters/peer_meter.hpp"

#include "netcode/peer/peer_tick.hpp"
#include "netcode/peer/settings.hpp"

namespace laglab {

PeerMeter::PeerMeter(ClientMeter& client, const MeterSetup& setup, SyncChecker& checker,
                     std::deque<PeerMeter>& party)
    : client_(client),
      body_(setup.schema.body()),
      slots_(setup.schema.slots()),
      frame_width_(frame_width(setup.schema)),
      correction_threshold_(setup.correction_threshold),
      checker_(checker),
      party_(party),
      first_drawn_(most_peer_ticks + 1),
      drawn_(slots_) {
  checker.add_peer(subject_);
}

Pose PeerMeter::pose_in(ConstRow state, Slot slot) const {
  const ConstRow row = World::body_in(state, slot, body_.size());
  if (row.empty() || !body_.has_position()) return {slot, 0};
  return {slot, body_.life(row), body_.position(row)};
}

void PeerMeter::simulated(Tick tick, ConstRow state) {
  for (Slot slot = 0; slot < slots_; ++slot) drawn_[slot] = pose_in(state, slot);
  first_drawn_[tick] = drawn_;
  ++work_;
  if (subject_.is_present()) client_.inputs.shown(tick);
}

void PeerMeter::judged_guess(bool was_right) {
  if (!is_measured()) return;
  ++tally_.guesses;
  tally_.wrong_guesses += was_right ? 0 : 1;
}

void PeerMeter::rolled_back(Tick depth, ConstRow state) {
  work_ += depth;
  if (!subject_.is_present()) return;
  if (run_.is_measuring()) tally_.rollback_depth.add(static_cast<double>(depth));
  double furthest = 0;
  for (Slot slot = 0; slot < slots_; ++slot) {
    const Pose now = pose_in(state, slot);
    if (slot != subject_.slot && now.life == drawn_[slot].life) {
      furthest = std::max(furthest, length(now.position - drawn_[slot].position));
    }
    drawn_[slot] = now;
  }
  if (furthest <= correction_threshold_) return;
  client_.count_correction(furthest);
  // Nothing but a wrong guess at another player's input makes a peer go back.
  if (run_.is_measuring())
    ++subject_.tally.corrections_by_cause[static_cast<int>(Cause::other_player)];
}

void PeerMeter::confirmed(Tick tick, ConstRow inputs, ConstRow state) {
  checker_.confirmed(subject_.index, tick, inputs, state);
  for (Recorder* recorder : run_.recorders)
    recorder->confirmed(subject_.index, tick, inputs, state);
  if (subject_.slot == 0) run_.absorb(hash_words(state));
  if (!subject_.is_present()) return;
  compare_bodies(tick, state);
  // A peer that has lost the rest goes on alone, which is not being in step.
  if (abandoned_ == 0 || lost_ < slots_ - 1) client_.recovery.heard(run_.now);
  if (subject_.is_spectator) return;
  const ConstRow own = inputs.subspan(subject_.slot * frame_width_ + 1, frame_width_ - 1);
  client_.inputs.ran({tick, own, World::body_in(state, subject_.slot, body_.size()), own});
}

void PeerMeter::compare_bodies(Tick tick, ConstRow state) {
  if (!body_.has_position()) return;
  Tally& tally = subject_.tally;
  const bool is_measuring = run_.is_measuring();
  tally.reconciliations += is_measuring ? 1 : 0;
  bool is_first = true;
  for (const Pose& first : first_drawn_[tick]) {
    const Pose real = pose_in(state, first.id);
    if (first.id == subject_.slot || (first.life == 0 && real.life == 0)) continue;
    if (first.life != real.life) {
      tally.prediction_resets += is_measuring ? 1 : 0;
      continue;
    }
    const double error = length(first.position - real.position);
    if (is_measuring) tally.prediction_error.add(error);
    subject_.record(Signal::error, run_.now, error);
    if (!std::exchange(is_first, false)) continue;
    for (Recorder* recorder : run_.recorders)
      recorder->compared(subject_.index, run_.now, first.position, real.position);
  }
}

void PeerMeter::framed(const PeerFrame& frame) {
  subject_.has_played = true;
  const Tick work = std::exchange(work_, 0);
  ticks_ = frame.ticks;
  if (!frame.stalled) {
    last_tick_ = run_.now;
    end_wait();
  }
  if (!is_measured()) return;
  if (frame.stalled && !waiting_since_) waiting_since_ = run_.now;
  ++tally_.frames;
  tally_.stalled_frames += frame.stalled ? 1 : 0;
  tally_.worst_work = std::max(tally_.worst_work, work);
  if (subject_.is_spectator) return;
  tally_.input_delay.add(static_cast<double>(frame.input_delay));
  measure_advantage();
}

void PeerMeter::end_wait() {
  if (!waiting_since_) return;
  tally_.waits.add(
      to_seconds(std::max(Time{}, std::min(run_.now, subject_.leaves) - *waiting_since_)));
  waiting_since_.reset();
}

void PeerMeter::measure_advantage() {
  const auto progress = [&](const PeerMeter& peer) {
    return static_cast<double>(peer.ticks_) +
           std::min(1.0, to_seconds(run_.now - peer.last_tick_) * run_.tick_rate.hertz());
  };
  for (const PeerMeter& other : party_) {
    if (&other == this || other.subject_.is_spectator || !other.subject_.is_present() ||
        other.abandoned_ + abandoned_ > 0)
      continue;
    tally_.advantage += progress(*this) - progress(other);
    ++tally_.advantage_samples;
  }
}

void PeerMeter::lost(Slot slot, bool timed_out) {
  checker_.part(subject_.index, slot);
  ++lost_;
  for (PeerMeter& other : party_) {
    if (other.subject_.slot != slot) continue;
    abandoned_ += other.subject_.leaves == never ? 1 : 0;
    if (timed_out && run_.is_measuring() && !std::exchange(other.was_timed_out_, true))
      ++other.subject_.tally.timeouts;
  }
  tally_.dropped += is_measured() ? 1 : 0;
}

}  // namespace laglab
