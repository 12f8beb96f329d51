// The link stage that lets bytes through at a fixed rate or as a trace allows, behind a queue that
// drops its tail.
#pragma once

#include <cstdint>

#include "core/fifo.hpp"
#include "net/link_settings.hpp"

namespace laglab {

class Bottleneck {
 public:
  /// Datagrams already queued keep their departures.
  void configure(const LinkSettings& settings) {
    rate_ = settings.rate;
    limit_ = settings.queue;
    opportunities_.configure(settings.replay);
  }

  /// When the datagram's last byte has left, or `never` if the queue is full. A datagram takes
  /// queue space until then, and an empty queue takes a datagram of any size.
  Time departure(Time now, std::int64_t wire_bytes) {
    return rate_ > 0 || opportunities_.is_limited() ? enqueue(now, wire_bytes) : now;
  }

  Time next_departure() const { return queue_.empty() ? never : queue_.front().departure; }

 private:
  struct Queued {
    Time departure{};
    std::int64_t bytes = 0;
  };

  Time enqueue(Time now, std::int64_t wire_bytes);
  Time pass_at_rate(Time now, std::int64_t wire_bytes);
  void forget_departed(Time now);
  bool has_room(Time now, std::int64_t wire_bytes) const;

  double rate_ = 0;
  QueueLimit limit_;
  Fifo<Queued> queue_;
  std::int64_t queued_bytes_ = 0;
  /// The part of a nanosecond that the last departure was rounded down by.
  double carry_ = 0;
  Time busy_until_ = -never;
  Opportunities opportunities_;
};

}  // namespace laglab
