// Something done on some ticks, at a rate that need not divide the tick rate.
#pragma once

#include "core/time.hpp"

namespace laglab {

class Cadence {
 public:
  constexpr Cadence(Rate rate, Rate tick_rate)
      : rate_(rate.millihertz()), tick_rate_(tick_rate.millihertz()) {}

  /// The number of the last beat at or before `tick`.
  constexpr std::int64_t beat_at(Tick tick) const { return tick * rate_ / tick_rate_; }
  /// The tick on which `beat` falls.
  constexpr Tick tick_of(std::int64_t beat) const {
    return (beat * tick_rate_ + rate_ - 1) / rate_;
  }
  constexpr Tick next_after(Tick tick) const { return tick_of(beat_at(tick) + 1); }
  /// The most ticks between two beats.
  constexpr Tick longest_gap() const { return tick_of(1); }

 private:
  std::int64_t rate_;
  std::int64_t tick_rate_;
};

}  // namespace laglab
