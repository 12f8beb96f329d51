#include "netcode/delay_estimate.hpp"

#include <algorithm>
#include <cmath>

namespace laglab {

namespace {

/// Long enough to average jitter away, and short enough that 1% of drift lags by under 10 ms.
constexpr double averaging_seconds = 1;
/// A change that lasts this long is a new route; a shorter one is a spike, and belongs to the tail.
constexpr Time step_duration = 300ms;
constexpr int step_samples = 3;
/// A sample this many times as far out as the one before is a spike on top of the step, such as an
/// outage, and does not say how high the step is.
constexpr double spike_factor = 4;
/// Past any clock that a scenario may set.
constexpr double most_drift = 0.15;

}  // namespace

DelayEstimate::DelayEstimate(Time now, Time first_sample, Time resolution)
    : origin_(first_sample),
      updated_(now),
      resolution_(to_seconds(resolution)),
      second_(now / 1s) {}

void DelayEstimate::add(Time now, Time sample) {
  const double elapsed = to_seconds(now - updated_);
  level_ = level_at(now);
  updated_ = now;
  const double surprise = to_seconds(sample - origin_) - level_;
  raise_tail(now, surprise);

  // A critically damped level-and-slope filter, which outliers pull no harder than `band`.
  const double band = 3 * spread_ + resolution_;
  const double pull = std::clamp(surprise, -band, band);
  const double steady_gain = std::min(0.5, elapsed / averaging_seconds);
  const double gain = std::max(steady_gain, 1 / ++samples_);
  level_ += gain * pull;
  spread_ += gain * (std::abs(pull) - spread_);
  if (elapsed > 0) {
    drift_ += steady_gain * steady_gain / 4 * pull / elapsed;
    drift_ = std::clamp(drift_, -most_drift, most_drift);
  }
  follow_step(now, surprise - gain * pull, band);
}

void DelayEstimate::add_worst(Time now, Time sample) {
  raise_tail(now, to_seconds(sample - origin_) - level_at(now));
}

void DelayEstimate::follow_step(Time now, double surprise, double band) {
  if (std::abs(surprise) <= band) {
    run_ = {};
    return;
  }
  const bool is_spike = std::abs(surprise) > spike_factor * std::abs(run_.last);
  // Several samples may span one outage, so a delay of that size has to last by itself.
  const bool may_be_outage = is_spike && surprise > to_seconds(step_duration);
  if (run_.length == 0 || (surprise > 0) != (run_.last > 0) || may_be_outage) run_ = {.start = now};
  ++run_.length;
  run_.last = surprise;
  if (is_spike || run_.length < step_samples || now - run_.start < step_duration) return;

  level_ += surprise;
  for (double& peak : peaks_) peak = std::max(0.0, peak - surprise);
  tail_ = std::max(0.0, tail_ - surprise);
  run_ = {};
}

void DelayEstimate::raise_tail(Time now, double excess) {
  const auto window = static_cast<std::int64_t>(peaks_.size());
  const std::int64_t second = now / 1s;
  if (second > second_) {
    for (std::int64_t gone = std::max(second_, second - window) + 1; gone <= second; ++gone) {
      peaks_[gone % window] = 0;
    }
    second_ = second;
    tail_ = *std::max_element(peaks_.begin(), peaks_.end());
  }
  double& peak = peaks_[second_ % window];
  peak = std::max(peak, excess);
  tail_ = std::max(tail_, excess);
}

}  // namespace laglab
