#include "meters/peer_meter.hpp"

#include "netcode/peer/peer_tick.hpp"

namespace laglab {

PeerMeter::PeerMeter(ClientMeter& client, PaceMeter& pace, const MeterSetup& setup, int window,
                     SyncChecker& checker, std::deque<PeerMeter>& party)
    : client_(client),
      pace_(pace),
      body_(setup.schema.body()),
      slots_(setup.schema.slots()),
      frame_width_(frame_width(setup.schema)),
      correction_threshold_(setup.correction_threshold),
      checker_(checker),
      party_(party),
      first_drawn_(window + 1) {
  for (Slot slot = 0; body_.has_position() && slot < slots_; ++slot) {
    if (slot != subject_.slot) drawn_.push_back({slot});
  }
  checker.add_peer(subject_);
}

Pose PeerMeter::pose_in(ConstRow state, Slot slot) const {
  const ConstRow row = World::body_in(state, slot, body_.size());
  return row.empty() ? Pose{slot, 0} : pose_of(slot, body_, row);
}

void PeerMeter::simulated(Tick tick, ConstRow state) {
  for (Pose& drawn : drawn_) drawn = pose_in(state, drawn.id);
  first_drawn_[tick] = drawn_;
  pace_.simulated();
  if (subject_.is_present()) client_.inputs.shown(tick);
}

void PeerMeter::judged_guess(bool was_right) {
  if (!is_measured()) return;
  ++tally_.guesses;
  tally_.wrong_guesses += was_right ? 0 : 1;
}

void PeerMeter::rolled_back(Tick depth, ConstRow state) {
  pace_.rolled_back(depth);
  if (!subject_.is_present()) return;
  double furthest = 0;
  for (Pose& drawn : drawn_) {
    const Pose now = pose_in(state, drawn.id);
    if (now.life == drawn.life)
      furthest = std::max(furthest, length(now.position - drawn.position));
    drawn = now;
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
  if (!pace_.has_split_off || lost_ < slots_ - 1) client_.recovery.heard(run_.now);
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
    if (first.life == 0 && real.life == 0) continue;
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

void PeerMeter::lost(Slot slot, bool timed_out) {
  checker_.part(subject_.index, slot);
  ++lost_;
  for (PeerMeter& other : party_) {
    if (other.subject_.slot != slot) continue;
    if (other.subject_.leaves == never) pace_.has_split_off = true;
    if (timed_out && run_.is_measuring() && !std::exchange(other.was_timed_out_, true))
      ++other.subject_.tally.timeouts;
  }
  tally_.dropped += is_measured() ? 1 : 0;
}

}  // namespace laglab
