// What the network does to each packet, be it a datagram or a segment of a stream.
#pragma once

#include <cstdint>
#include <optional>

#include "core/samplers.hpp"
#include "net/bottleneck.hpp"
#include "net/delay.hpp"
#include "net/link_settings.hpp"
#include "net/loss.hpp"
#include "net/netem_stage.hpp"

namespace laglab {

enum class DropCause : std::uint8_t { loss, outage, queue, mtu };
inline constexpr std::size_t drop_cause_count = static_cast<std::size_t>(DropCause::mtu) + 1;

/// A fault's draws for a packet follow from its sequence number alone, so no drop and no other
/// fault can shift them.
struct PacketFault {
  std::uint64_t seed = 0;
  Chance chance;

  Random draws_for(std::int64_t sequence) const { return Random(seed + sequence); }
  bool strikes(std::int64_t sequence) const {
    if (!chance.is_possible()) return false;
    Random random = draws_for(sequence);
    return chance.happens(random);
  }
};

class Route {
 public:
  /// Each fault draws from its own stream of `seed`.
  explicit Route(std::uint64_t seed);

  void configure(const LinkSettings& settings);

  /// Call it once for every packet, in order.
  std::optional<DropCause> loses(Time now, std::int64_t sequence) {
    const bool lost = loss_.loses(now, sequence);
    if (!is_plain_) {
      if (const std::optional<DropCause> cause = extras_lose(now, sequence)) return cause;
    }
    if (!lost) return std::nullopt;
    return loss_.is_outage() ? DropCause::outage : DropCause::loss;
  }

  /// When the packet reaches the far end; `never` if a queue has no room for it.
  Time carry(Time now, std::int64_t sequence, std::int64_t wire_bytes) {
    if (!is_plain_) return carry_with_extras(now, sequence, wire_bytes);
    const Time departure = bottleneck_.departure(now, wire_bytes);
    return departure == never ? never : delay_.arrival(departure, sequence);
  }

  /// When to try again after `carry` found no room at `now`.
  Time next_room(Time now) const;

  PacketFault reorder;
  PacketFault duplicate;
  PacketFault corrupt;

 private:
  std::optional<DropCause> extras_lose(Time now, std::int64_t sequence);
  Time carry_with_extras(Time now, std::int64_t sequence, std::int64_t wire_bytes);

  /// Most links use none of the extras, and skip them with one test.
  bool is_plain_ = true;
  Loss loss_;
  Delay delay_;
  Bottleneck bottleneck_;

  // The extras.
  Cycle outage_;
  Cycle hold_;
  TraceReplay replay_;
  NetemStage netem_;
};

}  // namespace laglab
