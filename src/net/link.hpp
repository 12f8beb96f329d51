// One direction of a faulty link, in whatever time its driver hands it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/bytes.hpp"
#include "core/samplers.hpp"
#include "core/time.hpp"
#include "net/bottleneck.hpp"
#include "net/delay.hpp"
#include "net/flight_queue.hpp"
#include "net/link_settings.hpp"
#include "net/loss.hpp"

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

class Link {
 public:
  /// A datagram sent while this many are queued or in flight is dropped as `queue`. It bounds
  /// memory, and is over a minute's worth at 1,000 a second.
  static constexpr std::size_t most_in_flight = 65'536;

  /// Each fault draws from its own stream of `seed`.
  Link(const LinkSettings& settings, std::uint64_t seed);

  /// Applies to datagrams sent from now on; those in flight keep their fate.
  void configure(Time now, const LinkSettings& settings);

  /// `now` never goes back.
  SendOutcome send(Time now, Bytes bytes);

  /// The next datagram that has arrived by `now`, in order of arrival. Never blocks.
  std::optional<Delivery> receive(Time now) {
    if (flight_.next_arrival() > now || flight_.size() == 0) return std::nullopt;
    return flight_.take();
  }

  /// When `receive` will next give something unless more is sent; `never` if nothing is in flight.
  Time next_arrival() const { return flight_.next_arrival(); }

  /// Counted from what the link holds, so that it can be checked against what went in and out.
  std::int64_t in_flight() const { return flight_.deliveries_owed(); }

 private:
  /// A fault's draws for a datagram follow from its sequence number alone, so no drop and no other
  /// fault can shift them.
  struct Fault {
    std::uint64_t seed = 0;
    Chance chance;

    Random draws_for(std::int64_t sequence) const { return Random(seed + sequence); }
    bool strikes(std::int64_t sequence) const {
      Random random = draws_for(sequence);
      return chance.happens(random);
    }
  };

  FlightQueue flight_;
  std::int64_t next_sequence_ = 0;
  int mtu_ = 0;
  Loss loss_;
  Delay delay_;
  Fault reorder_;
  Fault duplicate_;
  Fault corrupt_;
  Bottleneck bottleneck_;
};

}  // namespace laglab
