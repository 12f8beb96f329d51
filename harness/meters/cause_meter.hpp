// Gives each of one client's corrections its cause. While prediction holds it does next to nothing;
// when it fails, the ticks since the last snapshot are run again with the true game.
#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"
#include "meters/input_meter.hpp"
#include "meters/link_meter.hpp"
#include "meters/parting.hpp"
#include "meters/truth.hpp"

namespace laglab {

class CauseMeter {
 public:
  CauseMeter(Subject& subject, const MeterSetup& setup, const Truth& truth,
             const InputMeter& inputs, const LinkMeter& up);

  void server_restarted();
  /// After the input meter has been told.
  void ran(const InputRun& run) {
    if (run.input.empty() || run.applied.data() != run.input.data()) note_stand_in(run);
  }
  void mispredicted(const Misprediction& misprediction);
  void reconciled(InputNumber acked, bool is_correction, double distance);

  /// The field in which the simulations first differed, if they have.
  std::optional<std::size_t> first_unequal_field() const { return first_unequal_field_; }

 private:
  /// The server ran something other than the input as it came.
  struct StandIn {
    InputNumber number = -1;
    bool moved = false;
    /// Of the input at fault, which is an earlier one if a late press was carried over.
    Cause cause = Cause::input_late;
    std::optional<std::int64_t> carrier;
  };

  void note_stand_in(const InputRun& run);
  StandIn fate_of(InputNumber missed) const;
  const StandIn* stand_in(InputNumber number) const;

  Parting resimulate(const Misprediction& misprediction);
  std::optional<Parting> find_unequal_step(const Misprediction& misprediction);
  Parting blame_world(InputNumber number, ConstRow client, ConstRow server) const;
  Parting infer(InputNumber acked) const;
  bool is_crowded(Tick tick) const;

  Parting parting(Cause cause, InputNumber number) const;
  std::optional<FieldDifference> difference(ConstRow client, ConstRow server) const;

  Subject& subject_;
  const Game* game_;
  const GameSchema& schema_;
  const Schema& body_;
  const Truth& truth_;
  const InputMeter& inputs_;
  const LinkMeter& up_;
  std::vector<std::size_t> one_shot_fields_;

  Ring<StandIn> stand_ins_;
  RowRing applied_;
  StandIn last_stand_in_;
  StandIn last_missed_press_;

  std::vector<Word> scratch_;
  InputNumber last_acked_ = -1;
  /// What was found out about the reconciliation that is under way.
  std::optional<Parting> found_;
  std::optional<FieldDifference> found_difference_;
  std::optional<std::size_t> first_unequal_field_;
};

}  // namespace laglab
