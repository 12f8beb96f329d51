// Follows each of one client's inputs from the press to the server, and compares what both ends
// made of it.
#pragma once

#include <optional>
#include <string>

#include "core/ring.hpp"
#include "meters/recovery_meter.hpp"
#include "metrics/tally.hpp"

namespace laglab {

class InputMeter {
 public:
  InputMeter(Subject& subject, const MeterSetup& setup, RecoveryMeter& recovery);

  /// Forgets every input, since a new connection may use their numbers again.
  void start_over();
  void server_restarted() { newest_run_ = -1; }

  void pressed(InputNumber number, ConstRow input);
  void predicted(InputNumber number, ConstRow body);
  void shown(InputNumber newest);
  void ran(const InputRun& input_run);

  /// Empty if that is no longer known.
  std::optional<Time> pressed_at(InputNumber number) const;

 private:
  struct Outcome {
    Vec3 position;
    Word life = 0;
  };

  struct Entry {
    InputNumber number = -1;
    Time pressed = never;
    bool ran_as_sent = false;
    std::optional<Outcome> predicted;
    std::optional<Outcome> actual;
  };

  Entry& entry_for(InputNumber number);
  Outcome outcome_of(ConstRow body) const { return {body_.position(body), body_.life(body)}; }
  void compare(const Entry& entry);
  void count_action(const Entry& entry);
  void check_input(const InputRun& input_run);

  Subject& subject_;
  RunState& run_ = subject_.run;
  Tally& tally_ = subject_.tally;
  RecoveryMeter& recovery_;
  double correction_threshold_;
  const Schema& input_;
  const Schema& body_;
  std::vector<std::size_t> one_shot_fields_;
  Ring<Entry> entries_;
  RowRing inputs_;
  std::optional<InputNumber> newest_shown_;
  InputNumber newest_run_ = -1;
};

}  // namespace laglab
