// What is measured about one peer under lockstep or rollback.
#pragma once

#include <deque>
#include <vector>

#include "endpoint/peer_observer.hpp"
#include "meters/client_meter.hpp"
#include "meters/pace_meter.hpp"
#include "meters/sync_checker.hpp"

namespace laglab {

class PeerMeter final : public PeerObserver {
 public:
  /// `party` is every peer's meter, this one included. All that it is given outlives it. `window`
  /// is how many ticks may run on guesses.
  PeerMeter(ClientMeter& client, PaceMeter& pace, const MeterSetup& setup, int window,
            SyncChecker& checker, std::deque<PeerMeter>& party);

  void pressed(Tick tick, ConstRow input) override { client_.pressed(tick, input); }
  void simulated(Tick tick, ConstRow state) override;
  void judged_guess(bool was_right) override;
  void rolled_back(Tick depth, ConstRow state) override;
  void confirmed(Tick tick, ConstRow inputs, ConstRow state) override;
  void framed(const PeerFrame& frame) override { pace_.framed(frame); }
  void measured_round_trip(Time round_trip) override { client_.measured_round_trip(round_trip); }
  void lost(Slot slot, bool timed_out) override;
  void desynced(Tick ticks, Address other) override {
    checker_.noticed(subject_.index, ticks, other);
  }
  void diverged(Fault fault) override { client_.diverged(std::move(fault)); }

 private:
  bool is_measured() const { return run_.is_measuring() && subject_.is_present(); }
  /// Life 0 for an empty slot.
  Pose pose_in(ConstRow state, Slot slot) const;
  void compare_bodies(Tick tick, ConstRow state);

  ClientMeter& client_;
  PaceMeter& pace_;
  Subject& subject_ = client_.subject;
  RunState& run_ = subject_.run;
  PeerTally& tally_ = subject_.tally.peer;
  const Schema& body_;
  Slot slots_;
  std::size_t frame_width_;
  double correction_threshold_;
  SyncChecker& checker_;
  std::deque<PeerMeter>& party_;

  /// The other players, if their bodies have positions, as they are drawn now; and by tick, as they
  /// were first drawn.
  std::vector<Pose> drawn_;
  Ring<std::vector<Pose>> first_drawn_;
  /// How many players it has gone on without.
  int lost_ = 0;
  bool was_timed_out_ = false;
};

}  // namespace laglab
