// Everything that is measured about one client, from both ends and from its links.
#pragma once

#include <string>

#include "meters/cause_meter.hpp"
#include "meters/frame_meter.hpp"
#include "meters/input_meter.hpp"
#include "meters/link_meter.hpp"
#include "meters/presence_meter.hpp"
#include "meters/shot_meter.hpp"
#include "meters/snapshot_meter.hpp"

namespace laglab {

class ClientMeter final : public ClientObserver {
 public:
  ClientMeter(Subject whom, const MeterSetup& setup, const Truth& truth);

  void joined() override;
  void pressed(InputNumber number, ConstRow input) override {
    inputs.pressed(number, input, up.next_sequence());
  }
  void passed_over(InputNumber number) override { inputs.passed_over(number); }
  void predicted(InputNumber number, ConstRow body) override { inputs.predicted(number, body); }
  void aimed(InputNumber number, std::optional<Hit> hit) override { shots.aimed(number, hit); }
  void snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) override;
  void event_taken(const GameEvent& event) override { shots.event_taken(event); }
  void mispredicted(const Misprediction& misprediction) override;
  void reconciled(const Reconciliation& reconciliation) override;
  void measured_round_trip(Time round_trip) override;
  void drew(const OwnFrame* own, const RemoteFrame* others) override;
  void diverged(Fault fault) override;

  void count_correction(double distance, bool snapped = false);
  void server_restarted();
  /// Closes what is still open at the end of the run.
  void finish();

  /// Without the server's reports, prediction error is taken at each snapshot instead.
  bool sees_server = true;
  Subject subject;
  LinkMeter up;
  LinkMeter down;
  RecoveryMeter recovery;
  InputMeter inputs;
  CauseMeter causes;
  SnapshotMeter snapshots;
  FrameMeter frames;
  PresenceMeter presence;
  ShotMeter shots;

 private:
  RunState& run_ = subject.run;
  Tally& tally_ = subject.tally;
  double correction_threshold_;
  const Schema& body_;
  /// At the snapshot being reconciled; empty if that is of another life.
  std::optional<double> known_error_ = 0;
  bool has_joined_ = false;
  bool has_diverged_ = false;
};

}  // namespace laglab
