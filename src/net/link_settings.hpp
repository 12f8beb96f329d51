// The conditions of one direction of a link.
#pragma once

#include <cstdint>

#include "core/time.hpp"

namespace laglab {

/// Up is from a client to the server.
enum class Direction : std::uint8_t { up, down };

enum class DelayShape : std::uint8_t { uniform, normal, exponential, pareto };

/// The mean length of a run of losses, in packets or in time. With both 0, losses are independent.
struct Burst {
  double packets = 0;
  Time time{};

  bool operator==(const Burst&) const = default;
};

/// The size of a bottleneck's queue: whichever one of the three is not 0.
struct QueueLimit {
  std::int64_t packets = 0;
  std::int64_t bytes = 0;
  Time time{};

  bool operator==(const QueueLimit&) const = default;
};

struct LinkSettings {
  Time latency{};
  /// Half the range of a uniform delay; the standard deviation of the other shapes.
  Time jitter{};
  DelayShape distribution = DelayShape::uniform;
  bool jitter_reorders = false;
  double loss = 0;
  Burst burst;
  double reorder = 0;
  double duplicate = 0;
  double corrupt = 0;
  /// Bytes a second, headers included; 0 is no bottleneck.
  double rate = 0;
  /// Linux's default queue length.
  QueueLimit queue{.packets = 1000};
  /// The largest datagram, not counting its headers; 0 is no limit.
  int mtu = 0;

  bool operator==(const LinkSettings&) const = default;
};

/// Runs of n losses need a delivered packet between them, so loss cannot pass n / (n + 1).
/// 100% is an outage whatever the burst.
constexpr bool loss_is_reachable(double loss, const Burst& burst) {
  return loss >= 1 || burst.packets == 0 || loss <= burst.packets / (burst.packets + 1);
}

}  // namespace laglab
