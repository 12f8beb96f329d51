// One direction of a faulty link, in whatever time its driver hands it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/bytes.hpp"
#include "core/time.hpp"
#include "net/link_settings.hpp"

namespace laglab {

enum class DropCause : std::uint8_t { loss, outage, queue, mtu };

/// What the link decided when it was handed a datagram.
struct SendOutcome {
  /// Datagrams are numbered from 0 in the order sent, dropped ones included.
  std::int64_t sequence = 0;
  std::optional<DropCause> dropped;
  /// A second copy will be delivered too.
  bool duplicated = false;
};

struct Delivery {
  std::int64_t sequence = 0;
  Time sent{};
  Time arrival{};
  /// The extra copy of a doubled datagram.
  bool is_copy = false;
  bool corrupted = false;
  /// Valid until the next call on the link.
  Bytes bytes;
};

class Link {
 public:
  /// Each fault draws from its own stream of `seed`.
  Link(const LinkSettings& settings, std::uint64_t seed);

  /// Applies to datagrams sent from now on; those in flight keep their fate.
  void configure(Time now, const LinkSettings& settings);

  /// `now` never goes back.
  SendOutcome send(Time now, Bytes bytes);

  /// The next datagram that has arrived by `now`, in order of arrival. Never blocks.
  std::optional<Delivery> receive(Time now);

  /// When `receive` will next give something unless more is sent; `never` if nothing is in flight.
  Time next_arrival() const;

  /// Counted from what the link holds, so that it can be checked against what went in and out.
  std::int64_t in_flight() const;
};

}  // namespace laglab
