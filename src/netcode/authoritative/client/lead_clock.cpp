#include "netcode/authoritative/client/lead_clock.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Ticks run up to a tenth faster or slower, which players do not notice.
constexpr int scaling_divisor = 10;
/// Scaling would take seconds to close these gaps. Being behind loses inputs, while being ahead
/// only adds latency and a jump back is a pause, so the second limit is the wider.
constexpr Time jump_forward_beyond = 150ms;
constexpr Time jump_back_beyond = 500ms;
/// Until the link has been watched this long, `auto` assumes that it has some tail.
constexpr Time first_impression = 1s;
constexpr int assumed_tail_ticks = 2;

}  // namespace

LeadClock::LeadClock(const RoomFormat& format, Time now, Time uplink)
    : format_(format),
      uplink_(now, uplink, format.tick_rate.period() / 2),
      period_(format.tick_rate.period()),
      // A message's oldest new input is aimed at the middle of a tick, far from both its edges.
      margin_(period_ * (format.input_messages.longest_gap() - 1) + period_ / 2),
      started_(now),
      lead_(target(now)) {}

Time LeadClock::slack(Time now) const {
  if (format_.settings.input_mode == InputMode::queue) return {};
  if (format_.settings.input_slack) return period_ * *format_.settings.input_slack;
  Time tail = uplink_.tail();
  // The next record on an unsteady link is likely one lost message worse than the last.
  tail += std::min(tail, period_);
  if (now - started_ < first_impression) tail = std::max(tail, period_ * assumed_tail_ticks);
  return std::min(tail, most_auto_slack);
}

void LeadClock::steer(Time now) {
  lead_ += from_seconds(uplink_.drift() * to_seconds(period_));
  const Time error = target(now) - lead_;
  const Time most = period_ / scaling_divisor;
  const bool jump = error > jump_forward_beyond || error < -jump_back_beyond;
  lead_ += jump ? error : std::clamp(error, -most, most);
}

}  // namespace laglab
