#include "live/proxy/lane.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// About what a link spends on remembering a datagram, so that empty ones are not free.
constexpr std::size_t bookkeeping_bytes = 128;
/// A game's flow takes many seconds to pass this, and so keeps its buffers meanwhile.
constexpr std::size_t bytes_between_trims = 256'000;

}  // namespace

Lane::Lane(LaneShare& share, Subject& subject, const LinkSettings& settings, std::uint64_t seed)
    : share_(share),
      traffic_(share.traffic[static_cast<int>(settings.direction)]),
      lateness_(subject.tally.proxy.lateness),
      tally_(settings.direction == Direction::up ? subject.tally.proxy.up
                                                 : subject.tally.proxy.down),
      settings_(settings),
      link_(settings, seed),
      meter_(subject, settings.direction) {
  ++share_.lanes;
}

Lane::~Lane() {
  --share_.lanes;
  share_.queued -= queued_;
}

void Lane::configure(Time now, const LinkSettings& settings) {
  settings_ = settings;
  link_.configure(std::max(now, last_sent_), settings);
}

bool Lane::may_queue(std::size_t size) const {
  const std::size_t cost = size + bookkeeping_bytes;
  const std::size_t half = share_.most_queued / 2;
  if (share_.queued + cost <= half) return true;
  // The other half is shared out evenly, so that one flood cannot starve the rest.
  return share_.queued + cost <= share_.most_queued && queued_ < half / share_.lanes;
}

void Lane::send(Time now, Bytes bytes) {
  share_.run.now = last_sent_ = std::max(now, last_sent_);
  const SendOutcome outcome = link_.send(last_sent_, bytes);
  meter_.sent(bytes, outcome);
  if (!outcome.dropped) {
    const std::size_t cost = bytes.size() + bookkeeping_bytes;
    queued_ += cost;
    queued_since_trim_ += cost;
    share_.queued += cost;
  }
  ++traffic_.sent;
  traffic_.wire_bytes += outcome.wire.bytes;
  traffic_.lost += (outcome.dropped ? 1 : 0) + outcome.wire.resent_segments;

  tally_.loss += settings_.loss;
  tally_.latency += to_seconds(settings_.latency);
  tally_.jitter += to_seconds(settings_.jitter);
  tally_.duplicate += settings_.duplicate;
  tally_.reorder += settings_.reorder;
  tally_.corrupt += settings_.corrupt;
}

std::optional<Delivery> Lane::take(Time now, Time unblocked) {
  const Delivery* arrived = link_.receive(now);
  if (arrived == nullptr) return std::nullopt;
  std::optional<Delivery> delivery = *arrived;
  if (!delivery->is_copy) {
    const std::size_t cost = delivery->bytes.size() + bookkeeping_bytes;
    queued_ -= cost;
    share_.queued -= cost;
  }
  const Time leaves = share_.loop.now();
  lateness_.add(to_seconds(leaves - std::max(delivery->arrival, unblocked)));
  if (last_delivered_) tally_.gap.add(to_seconds(leaves - *last_delivered_));
  last_delivered_ = delivery->arrival = leaves;
  meter_.delivered(*delivery);
  ++traffic_.delivered;
  traffic_.delay += leaves - delivery->sent;
  return delivery;
}

void Lane::trim() {
  if (queued_since_trim_ < bytes_between_trims) return;
  link_.trim();
  // What is queued now will leave spare buffers behind.
  queued_since_trim_ = queued_;
}

}  // namespace laglab
