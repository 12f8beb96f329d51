// The conditions of one direction of a link.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/time.hpp"
#include "net/trace.hpp"

namespace laglab {

/// Up is from a client to the server.
enum class Direction : std::uint8_t { up, down };

/// `tcp` is `websocket` without frame headers, for bytes that already hold their own framing.
enum class Transport : std::uint8_t { udp, websocket, tcp };

/// The last two are netem's `pareto` and `paretonormal`, which end at 4 times the jitter.
enum class DelayShape : std::uint8_t {
  uniform,
  normal,
  exponential,
  pareto,
  clipped_pareto,
  paretonormal
};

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

/// A spell that fills the end of every period, so that a link starts outside it. All 0 is none.
struct Cycle {
  Time length{};
  Time every{};

  /// What is left of the spell at `now`; 0 outside one.
  Time wait_at(Time now) const {
    if (length == Time{}) return {};
    const Time left = every - now % every;
    return left <= length ? left : Time{};
  }
  bool operator==(const Cycle&) const = default;
};

/// Loss as a Markov chain that starts in state 0 and takes a step before each packet.
struct LossChain {
  static constexpr std::size_t states = 4;

  /// The chance of going from one state to another. What is left of 1 is the chance of staying.
  std::array<std::array<double, states>, states> moves{};
  /// The share lost in each state.
  std::array<double, states> loss{};

  bool operator==(const LossChain&) const = default;
};

/// What netem does that the plain settings cannot say.
struct NetemSettings {
  /// The share of packets that skip the delay, once `gap` - 1 in a row have not.
  double early = 0;
  int gap = 1;
  /// The most packets that may be queued or delayed; 0 is no limit.
  int limit = 0;
  std::optional<LossChain> chain;

  bool operator==(const NetemSettings&) const = default;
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
  /// Packets are lost during an outage. During a hold they wait for its end.
  Cycle outage;
  Cycle hold;
  /// A trace's delay, loss and limit come on top of the others.
  TraceReplay replay;
  NetemSettings netem;

  Transport transport = Transport::udp;
  /// Only a stream needs the rest: a client masks its frames, and acknowledgements come back by
  /// the opposite direction.
  Direction direction = Direction::up;
  Time return_latency{};
  TraceReplay return_replay;

  bool operator==(const LinkSettings&) const = default;
};

/// Runs of n losses need a delivered packet between them, so loss cannot pass n / (n + 1).
/// 100% is an outage whatever the burst.
constexpr bool loss_is_reachable(double loss, const Burst& burst) {
  return loss >= 1 || burst.packets == 0 || loss <= burst.packets / (burst.packets + 1);
}

}  // namespace laglab
