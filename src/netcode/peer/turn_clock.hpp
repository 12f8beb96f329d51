// When a peer takes its turns: one a tick, each stretched or squeezed a little to stay level with
// the other peers.
#pragma once

#include <algorithm>

#include "netcode/peer/protocol.hpp"

namespace laglab::peer {

/// It moves by whole steps on a grid, so peers that start in phase can come back exactly to it.
class TurnClock {
 public:
  TurnClock(Rate tick_rate, Time origin) : rate_(tick_rate), origin_(origin), last_(origin) {}

  Time due() const { return origin_ + rate_.time_of(step_) / steps_a_tick; }
  /// Rounded.
  std::int64_t steps_in(Time span) const {
    return round_to_whole(to_seconds(span) * rate_.hertz() * steps_a_tick);
  }
  Time span_of(std::int64_t steps) const { return rate_.time_of(steps) / steps_a_tick; }
  /// How far the tick of the last turn had got by `time`.
  std::int64_t steps_into_tick(Time time) const {
    return std::clamp<std::int64_t>(steps_in(time - last_), 0, steps_a_tick);
  }

  /// Ends a turn. The next comes `stretch` steps later than it would have.
  void finish_turn(Time now, double stretch) {
    last_ = now;
    owed_ += std::clamp(stretch, -most_stretch, most_stretch);
    const auto whole = static_cast<std::int64_t>(owed_);
    owed_ -= static_cast<double>(whole);
    step_ += steps_a_tick + whole;
    // Turns that a stall swallowed are not made up: the others have waited.
    if (due() <= now) step_ += steps_a_tick * (rate_.tick_at(now - due()) + 1);
  }

 private:
  /// Under a tenth of a tick, which players do not notice.
  static constexpr double most_stretch = 3;

  Rate rate_;
  Time origin_;
  Time last_;
  std::int64_t step_ = 0;
  double owed_ = 0;
};

}  // namespace laglab::peer
