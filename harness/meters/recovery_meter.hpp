// Times one client from the end of a timed fault until it is in step again.
#pragma once

#include "meters/run_state.hpp"

namespace laglab {

class RecoveryMeter {
 public:
  explicit RecoveryMeter(Subject& subject) : subject_(subject) {}

  void fault_began();
  void fault_ended();

  /// The client has taken news that left at `sent`.
  void heard(Time sent) {
    if (sent >= ended_) progress(has_heard_);
  }
  /// An input pressed at `pressed` ran as it was sent, and as its client expected.
  void acted(Time pressed) {
    if (pressed >= ended_) progress(has_acted_);
  }

  /// Gives up on a recovery that is still under way.
  void cut_short();

 private:
  void progress(bool& step);
  void record(Time span);

  Subject& subject_;
  int faults_ = 0;
  /// `never` unless the client is recovering.
  Time ended_ = never;
  bool has_heard_ = false;
  bool has_acted_ = false;
};

}  // namespace laglab
