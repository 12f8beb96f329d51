#include "meters/recovery_meter.hpp"

namespace laglab {

namespace {

/// A recovery that is cut short says nothing, unless it has already taken longer than most.
constexpr Time worth_counting = 1s;

}  // namespace

void RecoveryMeter::fault_began() {
  cut_short();
  ++faults_;
}

void RecoveryMeter::fault_ended() {
  if (--faults_ > 0 || !subject_.is_present()) return;
  ended_ = subject_.run.now;
  has_heard_ = false;
  has_acted_ = subject_.is_spectator;
}

void RecoveryMeter::progress(bool& step) {
  step = true;
  if (has_heard_ && has_acted_) record(subject_.run.now - ended_);
}

void RecoveryMeter::cut_short() {
  const Time span = std::min(subject_.run.now, subject_.leaves) - ended_;
  if (span > worth_counting) record(span);
  ended_ = never;
}

void RecoveryMeter::record(Time span) {
  if (ended_ >= subject_.run.warmup) subject_.tally.recovery.add(to_seconds(span));
  ended_ = never;
}

}  // namespace laglab
