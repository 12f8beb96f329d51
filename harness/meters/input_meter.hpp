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
  struct Outcome {
    Vec3 position;
    Word life = 0;
  };

  struct Entry {
    InputNumber number = -1;
    Time pressed = never;
    Time ran = never;
    /// The number of the first datagram that the client sent after the press.
    std::int64_t carrier = 0;
    bool passed_over = false;
    bool ran_as_sent = false;
    std::optional<Outcome> predicted;
    std::optional<Outcome> actual;
  };

  InputMeter(Subject& subject, const MeterSetup& setup, RecoveryMeter& recovery);

  /// Forgets every input, since a new connection may use their numbers again.
  void start_over();
  void server_restarted() { newest_run_ = -1; }

  void pressed(InputNumber number, ConstRow input, std::int64_t carrier);
  void passed_over(InputNumber number) { entry_for(number).passed_over = true; }
  void predicted(InputNumber number, ConstRow body);
  void shown(InputNumber newest);
  void ran(const InputRun& input_run);

  /// Each is null or empty if that is not known, or no longer.
  const Entry* find(InputNumber number) const {
    return entries_[number].number == number ? &entries_[number] : nullptr;
  }
  std::optional<Time> pressed_at(InputNumber number) const;
  ConstRow pressed_row(InputNumber number) const {
    return pressed_at(number) ? inputs_[number] : ConstRow{};
  }

 private:
  Entry& entry_for(InputNumber number);
  void note(ConstRow body, std::optional<Outcome>& outcome) const {
    outcome.emplace(Outcome{}).position = body_.position(body);
    outcome->life = body_.life(body);
  }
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
