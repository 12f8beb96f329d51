#include "net/link.hpp"

#include "net/datagram.hpp"

namespace laglab {

Link::Link(const LinkSettings& settings, std::uint64_t seed) : route_(seed) {
  if (settings.transport != Transport::udp) stream_ = std::make_unique<MessageStream>(settings);
  configure(Time{}, settings);
}

void Link::configure(Time now, const LinkSettings& settings) {
  if (stream_) stream_->configure(route_, now, settings);
  mtu_ = settings.mtu;
  route_.configure(settings);
}

SendOutcome Link::send(Time now, Bytes bytes) {
  SendOutcome outcome{next_sequence_++};
  if (stream_) [[unlikely]] {
    send_in_stream(now, bytes, outcome);
  } else {
    send_datagram(now, bytes, outcome);
  }
  return outcome;
}

void Link::send_datagram(Time now, Bytes bytes, SendOutcome& outcome) {
  const std::int64_t sequence = outcome.sequence;
  const auto size = static_cast<std::int64_t>(bytes.size());
  outcome.wire.bytes = size + udp_header_bytes;
  const auto drop = [&](DropCause cause) { outcome.dropped = cause; };
  // Bursts run on over oversized datagrams too, so the MTU does not move later losses.
  const std::optional<DropCause> lost = route_.loses(now, sequence);
  if (mtu_ > 0 && size > mtu_) return drop(DropCause::mtu);
  if (lost) return drop(*lost);
  if (flight_.size() >= most_in_flight) return drop(DropCause::queue);
  const Time arrival = route_.carry(now, sequence, outcome.wire.bytes);
  if (arrival == never) return drop(DropCause::queue);

  outcome.duplicated = route_.duplicate.strikes(sequence);
  const std::size_t place = flight_.add({.sequence = sequence,
                                         .sent = now,
                                         .arrival = arrival,
                                         .held = route_.reorder.strikes(sequence),
                                         .duplicated = outcome.duplicated},
                                        bytes);
  if (size == 0 || !route_.corrupt.chance.is_possible()) return;
  if (Random random = route_.corrupt.draws_for(sequence); route_.corrupt.chance.happens(random))
    flight_.corrupt(place, random.below(static_cast<std::uint32_t>(size * 8)));
}

void Link::send_in_stream(Time now, Bytes bytes, SendOutcome& outcome) {
  if (has_room(bytes.size())) {
    stream_->send(route_, now, outcome.sequence, bytes);
  } else {
    outcome.dropped = DropCause::queue;
  }
  outcome.wire = stream_->take_wire_use();
}

const Delivery* Link::receive_from_stream(Time now) {
  streamed_ = stream_->receive(route_, now);
  return streamed_ ? &*streamed_ : nullptr;
}

}  // namespace laglab
