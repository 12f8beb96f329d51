// Everything that is measured about one client, from both ends and from its links.
#pragma once

#include <string>

#include "meters/input_meter.hpp"
#include "meters/link_meter.hpp"
#include "meters/snapshot_meter.hpp"

namespace laglab {

struct MeterSetup {
  const GameSchema& schema;
  /// The most ticks that can pass between the two ends' reports of one thing.
  Tick span;
  double correction_threshold;
};

class ClientMeter final : public ClientObserver {
 public:
  ClientMeter(RunState& run, int index, std::string name, const MeterSetup& setup);

  void pressed(InputNumber number, ConstRow input) override { inputs.pressed(number, input); }
  void predicted(InputNumber number, ConstRow body) override { inputs.predicted(number, body); }
  void snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) override;
  void reconciled(const Reconciliation& reconciliation) override;
  void measured_round_trip(Time round_trip) override;
  void drew(const OwnFrame& frame) override { inputs.shown(frame.shown); }
  void diverged(Fault fault) override;

  /// Closes what is still open at the end of the run.
  void finish();

  Subject subject;
  LinkMeter up;
  LinkMeter down;
  InputMeter inputs;
  SnapshotMeter snapshots;

 private:
  RunState& run_ = subject.run;
  Tally& tally_ = subject.tally;
  double correction_threshold_;
  bool has_diverged_ = false;
};

}  // namespace laglab
