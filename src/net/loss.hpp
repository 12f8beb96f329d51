// The link stage that decides which datagrams are lost: independently, or in bursts.
#pragma once

#include <cstdint>

#include "core/samplers.hpp"
#include "net/link_settings.hpp"

namespace laglab {

class Loss {
 public:
  explicit Loss(std::uint64_t seed) : seed_(seed) {}

  /// New values apply at once; the same values leave a burst running.
  void configure(double share, const Burst& burst);

  bool is_outage() const { return share_ >= 1; }

  /// Call it once for every datagram, in order.
  bool loses(Time now, std::int64_t sequence) {
    if (window_ > Time{}) {
      if (now >= settled_until_) find_state_at(now);
      return losing_;
    }
    Random random(seed_ + sequence);
    losing_ = next_.happens(random);
    next_ = losing_ ? after_loss_ : after_delivery_;
    return losing_;
  }

 private:
  void find_state_at(Time now);

  std::uint64_t seed_;
  double share_ = 0;
  Burst burst_;
  bool losing_ = false;

  // The chance that a datagram is lost.
  Chance next_;
  Chance after_loss_;
  Chance after_delivery_;

  // For bursts given as a time; `window_` is 0 otherwise.
  Time window_{};
  Time settled_until_{};
};

}  // namespace laglab
