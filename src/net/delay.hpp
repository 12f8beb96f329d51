// The link stage that gives each datagram its time of flight.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/samplers.hpp"
#include "net/link_settings.hpp"

namespace laglab {

class Delay {
 public:
  explicit Delay(std::uint64_t seed) : seed_(seed) {}

  void configure(const LinkSettings& settings);

  /// Never before `departure`, nor, unless jitter reorders, before an earlier datagram's arrival.
  Time arrival(Time departure, std::int64_t sequence) {
    Time delay = latency_;
    if (jitter_ > Time{}) {
      Random random(seed_ + sequence);
      const double offset =
          shape_ == DelayShape::uniform ? sample_uniform(random, -1, 1) : shaped_offset(sequence);
      delay += Time{static_cast<std::int64_t>(offset * static_cast<double>(jitter_.count()))};
      delay = std::max(Time{}, delay);
    }
    latest_arrival_ = std::max(latest_arrival_, departure + delay);
    return reorders_ ? departure + delay : latest_arrival_;
  }

 private:
  /// In multiples of the jitter, with mean 0, or just under it for the clipped shapes.
  double shaped_offset(std::int64_t sequence) const;

  std::uint64_t seed_;
  Time latency_{};
  Time jitter_{};
  Time latest_arrival_ = -never;
  DelayShape shape_ = DelayShape::uniform;
  bool reorders_ = false;
};

}  // namespace laglab
