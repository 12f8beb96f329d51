#include "net/link.hpp"

#include "net/datagram.hpp"

namespace laglab {

Link::Link(const LinkSettings& settings, std::uint64_t seed)
    : loss_(stream_seed(seed, "loss")),
      delay_(stream_seed(seed, "delay")),
      reorder_{stream_seed(seed, "reorder")},
      duplicate_{stream_seed(seed, "duplicate")},
      corrupt_{stream_seed(seed, "corrupt")} {
  configure(Time{}, settings);
}

void Link::configure(Time /*now*/, const LinkSettings& settings) {
  mtu_ = settings.mtu;
  loss_.configure(settings.loss, settings.burst);
  bottleneck_.configure(settings.rate, settings.queue);
  delay_.configure(settings);
  reorder_.chance = Chance(settings.reorder);
  duplicate_.chance = Chance(settings.duplicate);
  corrupt_.chance = Chance(settings.corrupt);
}

SendOutcome Link::send(Time now, Bytes bytes) {
  const std::int64_t sequence = next_sequence_++;
  const auto size = static_cast<std::int64_t>(bytes.size());
  // Bursts run on over oversized datagrams too, so the MTU does not move later losses.
  const bool lost = loss_.loses(now, sequence);
  if (mtu_ > 0 && size > mtu_) return {sequence, DropCause::mtu};
  if (lost) return {sequence, loss_.is_outage() ? DropCause::outage : DropCause::loss};
  if (flight_.size() >= most_in_flight) return {sequence, DropCause::queue};
  const std::optional<Time> departure = bottleneck_.departure(now, size + udp_header_bytes);
  if (!departure) return {sequence, DropCause::queue};

  Fate fate{.sequence = sequence,
            .sent = now,
            .arrival = delay_.arrival(*departure, sequence),
            .held = reorder_.strikes(sequence),
            .duplicated = duplicate_.strikes(sequence)};
  if (Random random = corrupt_.draws_for(sequence); size > 0 && corrupt_.chance.happens(random)) {
    fate.flipped_bit = random.below(static_cast<std::uint32_t>(size * 8));
  }
  flight_.add(fate, bytes);
  return {sequence, std::nullopt, fate.duplicated};
}

}  // namespace laglab
