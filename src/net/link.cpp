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
  const std::int64_t sequence = next_sequence_++;
  if (stream_) return send_in_stream(now, sequence, bytes);

  const auto size = static_cast<std::int64_t>(bytes.size());
  const WireUse wire{.bytes = size + udp_header_bytes};
  const auto dropped = [&](DropCause cause) { return SendOutcome{sequence, cause, false, wire}; };
  // Bursts run on over oversized datagrams too, so the MTU does not move later losses.
  const std::optional<DropCause> lost = route_.loses(now, sequence);
  if (mtu_ > 0 && size > mtu_) return dropped(DropCause::mtu);
  if (lost) return dropped(*lost);
  if (flight_.size() >= most_in_flight) return dropped(DropCause::queue);
  const Time arrival = route_.carry(now, sequence, wire.bytes);
  if (arrival == never) return dropped(DropCause::queue);

  Fate fate{.sequence = sequence,
            .sent = now,
            .arrival = arrival,
            .held = route_.reorder.strikes(sequence),
            .duplicated = route_.duplicate.strikes(sequence)};
  const PacketFault& corrupt = route_.corrupt;
  if (Random random = corrupt.draws_for(sequence); size > 0 && corrupt.chance.happens(random)) {
    fate.flipped_bit = random.below(static_cast<std::uint32_t>(size * 8));
  }
  flight_.add(fate, bytes);
  return {sequence, std::nullopt, fate.duplicated, wire};
}

SendOutcome Link::send_in_stream(Time now, std::int64_t sequence, Bytes bytes) {
  SendOutcome outcome{sequence};
  if (has_room(bytes.size())) {
    stream_->send(route_, now, sequence, bytes);
  } else {
    outcome.dropped = DropCause::queue;
  }
  outcome.wire = stream_->take_wire_use();
  return outcome;
}

}  // namespace laglab
