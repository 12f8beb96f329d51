#include "meters/client_meter.hpp"

namespace laglab {

ClientMeter::ClientMeter(RunState& run, std::string client_name, const MeterSetup& setup)
    : name(std::move(client_name)),
      up(run, tally.up),
      down(run, tally.down),
      inputs(run, tally, name, setup.schema, setup.span),
      snapshots(run, tally, name, setup.span),
      run_(run),
      correction_threshold_(setup.correction_threshold) {}

void ClientMeter::snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) {
  snapshots.taken(run_.arrival, tick, content_hash, bytes);
}

void ClientMeter::reconciled(const Reconciliation& reconciliation) {
  if (!run_.is_measuring()) return;
  ++tally.reconciliations;
  if (reconciliation.distance <= correction_threshold_) return;
  tally.correction_size.add(reconciliation.distance);
  tally.snaps += reconciliation.snapped ? 1 : 0;
}

void ClientMeter::measured_round_trip(Time round_trip) {
  if (run_.is_measuring()) tally.round_trip.add(to_seconds(round_trip));
}

void ClientMeter::diverged(Fault fault) {
  has_diverged_ = true;
  run_.diverge(name, std::move(fault));
}

void ClientMeter::finish() {
  tally.seconds = to_seconds(run_.now - run_.warmup);
  snapshots.finish();
  // A client that said why it gave up needs no second, vaguer divergence.
  if (!snapshots.has_taken_any() && !has_diverged_) {
    run_.diverge_now(name, "never_joined", "the client never got a snapshot");
  }
}

}  // namespace laglab
