#include "meters/client_meter.hpp"

namespace laglab {

ClientMeter::ClientMeter(RunState& run, int index, std::string name, const MeterSetup& setup)
    : subject{run, index, std::move(name)},
      up(subject, Direction::up),
      down(subject, Direction::down),
      inputs(subject, setup.schema, setup.span),
      snapshots(subject, setup.span),
      correction_threshold_(setup.correction_threshold) {}

void ClientMeter::snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) {
  snapshots.taken(run_.arrival, tick, content_hash, bytes);
}

void ClientMeter::reconciled(const Reconciliation& reconciliation) {
  tally_.reconciliations += run_.is_measuring() ? 1 : 0;
  if (reconciliation.distance <= correction_threshold_) return;
  subject.record(Signal::correction, run_.now, reconciliation.distance);
  if (!run_.is_measuring()) return;
  tally_.correction_size.add(reconciliation.distance);
  tally_.snaps += reconciliation.snapped ? 1 : 0;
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
  tally_.seconds = to_seconds(run_.now - run_.warmup);
  snapshots.finish();
  // A client that said why it gave up needs no second, vaguer divergence.
  if (!snapshots.has_taken_any() && !has_diverged_) {
    run_.diverge_now(subject.name, "never_joined", "the client never got a snapshot");
  }
}

}  // namespace laglab
