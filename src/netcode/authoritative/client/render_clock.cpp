#include "netcode/authoritative/client/render_clock.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Motion up to a twentieth fast or slow goes unnoticed.
constexpr int warp_divisor = 20;
/// Small errors are closed over this long, so that noise in the estimate does not become warp.
constexpr Time settling = 200ms;
/// Warping would take many seconds to close these gaps. Being ahead freezes bodies, while being
/// behind only adds delay, so the second limit is the wider.
constexpr Time jump_back_beyond = 300ms;
constexpr Time jump_forward_beyond = 500ms;

/// Two losses within this many snapshots: all the time at 5% loss, and seldom at 1%.
constexpr int frequent_loss = 12;

}  // namespace

RenderClock::RenderClock(const RoomFormat& format, Tick tick, Time arrival)
    : format_(format),
      downlink_(arrival, arrival - format.tick_rate.time_of(tick), format.tick_rate.period() / 2),
      newest_(tick),
      last_frame_(arrival),
      lag_(wanted_lag(arrival)) {}

void RenderClock::take(Tick tick, Time arrival) {
  const Time transit = arrival - format_.tick_rate.time_of(tick);
  downlink_.add(arrival, transit);
  // A snapshot that stands in for lost ones is that much late. A rare loss is cheaper to
  // extrapolate over than to pay for in delay, and so in rewind, for the next ten seconds.
  const Time skipped = format_.tick_rate.time_of(tick - newest_) - format_.snapshot_interval;
  if (skipped > Time{} && skipped <= most_interpolation_margin) {
    if (arrival - last_loss_ <= frequent_loss * format_.snapshot_interval)
      downlink_.add_worst(arrival, transit + skipped);
    last_loss_ = arrival;
  }
  newest_ = tick;
}

Time RenderClock::wanted_lag(Time now) const {
  const Time margin =
      std::clamp(downlink_.tail(), least_interpolation_margin, most_interpolation_margin);
  return downlink_.usual(now) +
         format_.settings.interpolation_delay.value_or(format_.snapshot_interval + margin);
}

Time RenderClock::moment_at(Time now) {
  const Time elapsed = now - last_frame_;
  last_frame_ = now;
  const Time error = wanted_lag(now) - lag_;
  if (error > jump_back_beyond || error < -jump_forward_beyond) {
    lag_ += error;
  } else {
    const Time most = elapsed / warp_divisor;
    lag_ += std::clamp(error * std::min(elapsed, settling).count() / settling.count(), -most, most);
  }
  return now - lag_;
}

}  // namespace laglab
