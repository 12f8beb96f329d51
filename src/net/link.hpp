// One direction of a faulty link, in whatever time its driver hands it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/bytes.hpp"
#include "core/time.hpp"
#include "net/flight_queue.hpp"
#include "net/link_settings.hpp"
#include "net/message_stream.hpp"
#include "net/route.hpp"

namespace laglab {

/// What the link decided when it was handed a datagram.
struct SendOutcome {
  /// Datagrams are numbered from 0 in the order sent, dropped ones included.
  std::int64_t sequence = 0;
  std::optional<DropCause> dropped;
  /// A second copy will be delivered too.
  bool duplicated = false;
  /// Since the previous `send`, headers included. A stream also sends between calls.
  WireUse wire;
};

/// Under a stream transport, a "datagram" is a message or a chunk of the stream. It is dropped only
/// when `has_room` is false, and otherwise arrives once, intact and in order.
class Link {
 public:
  /// A datagram sent while this many are queued or in flight is dropped as `queue`. It bounds
  /// memory, and is over a minute's worth at 1,000 a second.
  static constexpr std::size_t most_in_flight = 65'536;

  /// Each fault draws from its own stream of `seed`.
  Link(const LinkSettings& settings, std::uint64_t seed);

  /// Applies to packets sent from now on; those in flight keep their fate. The transport stays the
  /// one that the link was made with.
  void configure(Time now, const LinkSettings& settings);

  /// Whether the link can hold `size` more bytes. A proxy stops reading its socket while it cannot.
  bool has_room(std::size_t size) const {
    if (stream_) return stream_->size() < most_in_flight && stream_->has_room(size);
    return flight_.size() < most_in_flight;
  }

  /// `now` is never before that of an earlier call on the link.
  SendOutcome send(Time now, Bytes bytes);

  /// The next datagram that has arrived by `now`, in order of arrival, or null. It lasts until the
  /// next call on the link. Never blocks.
  const Delivery* receive(Time now) {
    if (stream_) [[unlikely]]
      return receive_from_stream(now);
    return flight_.next_arrival() > now || flight_.size() == 0 ? nullptr : &flight_.take();
  }

  /// When to call `receive` next unless more is sent; `never` if nothing is in flight. A stream
  /// also names the times of its resends, at which `receive` may give nothing.
  Time next_arrival() const { return stream_ ? stream_->next_change() : flight_.next_arrival(); }

  /// Counted from what the link holds, so that it can be checked against what went in and out.
  std::int64_t in_flight() const {
    return stream_ ? static_cast<std::int64_t>(stream_->size()) : flight_.deliveries_owed();
  }

  /// Frees the buffers that it keeps for reuse, which a flood leaves large.
  void trim() { stream_ ? stream_->trim() : flight_.trim(); }

 private:
  void send_datagram(Time now, Bytes bytes, SendOutcome& outcome);
  void send_in_stream(Time now, Bytes bytes, SendOutcome& outcome);
  const Delivery* receive_from_stream(Time now);

  /// Null for datagrams, which wait in `flight_`.
  std::unique_ptr<MessageStream> stream_;
  FlightQueue flight_;
  std::int64_t next_sequence_ = 0;
  int mtu_ = 0;
  Route route_;
  std::optional<Delivery> streamed_;
};

}  // namespace laglab
