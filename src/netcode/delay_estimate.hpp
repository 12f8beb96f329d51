// Follows a one-way delay measured between two clocks: its usual value, its drift and its tail.
#pragma once

#include <array>

#include "core/time.hpp"

namespace laglab {

/// Samples are arrival by one clock less sending by the other, so they hold the clocks' offset too.
/// That is what a schedule needs, and it asks nothing about the two directions being alike.
class DelayEstimate {
 public:
  /// `resolution` is the change in delay that is too small to call a step.
  DelayEstimate(Time now, Time first_sample, Time resolution);

  /// A sample that is as likely to be early as late. `now` never goes back.
  void add(Time now, Time sample);
  /// A sample that was picked for being late, and so counts only towards the tail.
  void add_worst(Time now, Time sample);

  Time usual(Time now) const { return origin_ + from_seconds(level_at(now)); }
  /// Seconds gained by the delay each second.
  double drift() const { return drift_; }
  /// The most that a sample has lately exceeded the usual delay.
  Time tail() const { return from_seconds(tail_); }

 private:
  double level_at(Time now) const { return level_ + drift_ * to_seconds(now - updated_); }
  void follow_step(Time now, double surprise, double band);
  void raise_tail(Time now, double excess);

  /// Keeps the doubles small however far apart the clocks are.
  Time origin_;
  Time updated_;
  double resolution_;
  double level_ = 0;
  double drift_ = 0;
  double spread_ = 0;
  double samples_ = 1;

  /// A run of samples that are all far out on one side.
  struct Run {
    Time start{};
    int length = 0;
    double last = 0;
  } run_;

  /// The worst excess in each of the last seconds. Ten of them remember a spike that comes every
  /// few seconds, and still give the latency back soon after the last one.
  std::array<double, 10> peaks_{};
  std::int64_t second_;
  double tail_ = 0;
};

}  // namespace laglab
