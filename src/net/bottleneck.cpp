#include "net/bottleneck.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// Nearly three hours: at an absurdly low rate, a full link's departures still fit a Time.
constexpr double longest_transmission_ns = 1e13;

}  // namespace

Time Bottleneck::enqueue(Time now, std::int64_t wire_bytes) {
  forget_departed(now);
  if (!queue_.empty() && !has_room(now, wire_bytes)) return never;

  Time departure = rate_ > 0 ? pass_at_rate(now, wire_bytes) : now;
  if (opportunities_.is_limited()) departure = opportunities_.departure(departure, wire_bytes);
  if (!queue_.empty()) departure = std::max(departure, queue_.back().departure);
  queue_.push_back({departure, wire_bytes});
  queued_bytes_ += wire_bytes;
  return departure;
}

Time Bottleneck::pass_at_rate(Time now, std::int64_t wire_bytes) {
  const double nanoseconds =
      std::min(static_cast<double>(wire_bytes) * 1e9 / rate_ + carry_, longest_transmission_ns);
  const Time transmission{static_cast<std::int64_t>(nanoseconds)};
  carry_ = nanoseconds - static_cast<double>(transmission.count());
  busy_until_ = std::max(now, busy_until_) + transmission;
  return busy_until_;
}

void Bottleneck::forget_departed(Time now) {
  for (; !queue_.empty() && queue_.front().departure <= now; queue_.pop_front()) {
    queued_bytes_ -= queue_.front().bytes;
  }
}

bool Bottleneck::has_room(Time now, std::int64_t wire_bytes) const {
  if (limit_.bytes > 0) return queued_bytes_ + wire_bytes <= limit_.bytes;
  if (limit_.time > Time{}) return queue_.back().departure - now <= limit_.time;
  return static_cast<std::int64_t>(queue_.size()) < limit_.packets;
}

}  // namespace laglab
