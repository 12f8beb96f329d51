// The link stage that gives each datagram its time of flight.
#pragma once

#include <cstdint>

#include "net/link_settings.hpp"

namespace laglab {

class Delay {
 public:
  explicit Delay(std::uint64_t seed) : seed_(seed) {}

  void configure(const LinkSettings& settings);

  /// Never before `departure`, nor, unless jitter reorders, before an earlier datagram's arrival.
  Time arrival(Time departure, std::int64_t sequence);

 private:
  std::uint64_t seed_;
  Time latency_{};
  Time jitter_{};
  Time latest_arrival_ = -never;
  DelayShape shape_ = DelayShape::uniform;
  bool reorders_ = false;
};

}  // namespace laglab
