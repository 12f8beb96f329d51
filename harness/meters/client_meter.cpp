#include "meters/client_meter.hpp"

#include "meters/absence.hpp"

namespace laglab {

ClientMeter::ClientMeter(Subject whom, const MeterSetup& setup, const Truth& truth)
    : subject(std::move(whom)),
      up(subject, Direction::up),
      down(subject, Direction::down),
      recovery(subject),
      inputs(subject, setup, recovery),
      causes(subject, setup, truth, inputs, up),
      snapshots(subject, setup.span),
      frames(subject, truth),
      presence(subject, setup),
      shots(subject, setup.span),
      correction_threshold_(setup.correction_threshold),
      body_(setup.schema.body()) {}

void ClientMeter::joined() {
  if (has_joined_) {
    tally_.reconnects += run_.is_measuring() ? 1 : 0;
    inputs.start_over();
    frames.start_over();
    shots.start_over();
  }
  has_joined_ = true;
}

void ClientMeter::server_restarted() {
  subject.is_of_old_server = true;
  inputs.server_restarted();
  causes.server_restarted();
  snapshots.server_restarted();
  presence.server_restarted();
}

void ClientMeter::snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) {
  subject.has_played = true;
  snapshots.taken(run_.arrival, tick, content_hash, bytes);
  if (subject.is_of_old_server) return;
  frames.snapshot_taken(tick);
  recovery.heard(run_.time_of(tick));
}

void ClientMeter::drew(const OwnFrame* own, const RemoteFrame* others) {
  if (own != nullptr) inputs.shown(own->shown);
  frames.drew(own, others);
  if (others != nullptr) presence.drew(*others);
}

void ClientMeter::mispredicted(const Misprediction& misprediction) {
  if (sees_server) {
    causes.mispredicted(misprediction);
    return;
  }
  const ConstRow predicted = misprediction.bodies[misprediction.acked];
  known_error_ = length(body_.position(predicted) - body_.position(misprediction.server));
  if (body_.life(predicted) != body_.life(misprediction.server)) known_error_.reset();
}

void ClientMeter::reconciled(const Reconciliation& reconciliation) {
  if (!sees_server && body_.has_position()) {
    if (known_error_) subject.record(Signal::error, run_.now, *known_error_);
    if (known_error_ && run_.is_measuring()) tally_.prediction_error.add(*known_error_);
    known_error_ = 0;
  }
  tally_.reconciliations += run_.is_measuring() ? 1 : 0;
  frames.reconciled(reconciliation.moved);
  const double distance = length(reconciliation.moved);
  const bool is_correction = distance > correction_threshold_;
  causes.reconciled(reconciliation.acked, is_correction && run_.is_measuring(), distance);
  if (is_correction) count_correction(distance, reconciliation.snapped);
}

void ClientMeter::count_correction(double distance, bool snapped) {
  subject.record(Signal::correction, run_.now, distance);
  if (!run_.is_measuring()) return;
  tally_.correction_size.add(distance);
  tally_.snaps += snapped ? 1 : 0;
}

void ClientMeter::measured_round_trip(Time round_trip) {
  subject.record(Signal::rtt, run_.arrival, to_seconds(round_trip));
  if (run_.is_measuring()) tally_.round_trip.add(to_seconds(round_trip));
}

void ClientMeter::diverged(Fault fault) {
  has_diverged_ = true;
  subject.diverge(std::move(fault));
}

void ClientMeter::finish() {
  const Time stay = std::min(run_.now, subject.leaves) - std::max(run_.warmup, subject.joins);
  tally_.seconds = to_seconds(std::max(Time{}, stay));
  snapshots.finish();
  frames.finish();
  recovery.cut_short();
  // A client that said why it gave up needs no second, vaguer divergence.
  if (!subject.has_played && !has_diverged_ && subject.leaves == never && !subject.cheats) {
    run_.diverge_now(subject.name, "never_joined",
                     tally_.has_room ? why_never_joined(subject, up, down, has_joined_)
                                     : "it never got into the game");
  }
}

}  // namespace laglab
