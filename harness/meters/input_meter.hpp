// Follows each of one client's inputs from the press to the server, and compares what both ends
// made of it.
#pragma once

#include <optional>
#include <string>

#include "core/ring.hpp"
#include "meters/run_state.hpp"
#include "metrics/tally.hpp"

namespace laglab {

class InputMeter {
 public:
  /// The two ends' reports of one input are at most `span` inputs apart.
  InputMeter(Subject& subject, const GameSchema& schema, Tick span);

  void pressed(InputNumber number, ConstRow input);
  void predicted(InputNumber number, ConstRow body);
  void shown(InputNumber newest);
  void ran(const InputRun& input_run);

 private:
  struct Outcome {
    Vec3 position;
    Word life = 0;
  };

  struct Entry {
    InputNumber number = -1;
    Time pressed = never;
    std::optional<Outcome> predicted;
    std::optional<Outcome> actual;
  };

  Entry& entry_for(InputNumber number);
  Outcome outcome_of(ConstRow body) const { return {body_.position(body), body_.life(body)}; }
  void compare(const Entry& entry);
  void check_input(const InputRun& input_run);

  Subject& subject_;
  RunState& run_ = subject_.run;
  Tally& tally_ = subject_.tally;
  const Schema& input_;
  const Schema& body_;
  Ring<Entry> entries_;
  RowRing inputs_;
  std::optional<InputNumber> newest_shown_;
  InputNumber newest_run_ = -1;
};

}  // namespace laglab
