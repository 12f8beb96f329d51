// The link stage for what Linux's netem does and the plain settings cannot say.
#pragma once

#include <cstdint>
#include <vector>

#include "net/link_settings.hpp"

namespace laglab {

class NetemStage {
 public:
  explicit NetemStage(std::uint64_t seed);

  void configure(const NetemSettings& settings) { settings_ = settings; }

  /// Call it once for every packet, in order.
  bool loses(std::int64_t sequence);
  /// Whether the packet skips the delay. Call it once for every packet that is carried.
  bool is_early(std::int64_t sequence);

  bool has_room(Time now);
  /// When the next packet that counts against the limit arrives; `never` if there is none.
  Time next_room() const { return arrivals_.empty() ? never : arrivals_.front(); }
  void admit(Time arrival);

 private:
  NetemSettings settings_;
  std::uint64_t loss_seed_;
  std::uint64_t early_seed_;
  std::size_t state_ = 0;
  int delayed_in_a_row_ = 0;
  /// A heap, the earliest first.
  std::vector<Time> arrivals_;
};

}  // namespace laglab
