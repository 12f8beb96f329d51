#include "meters/link_meter.hpp"

#include <fmt/core.h>

namespace laglab {

std::int64_t SlidingSecond::add(Time now, std::int64_t bytes) {
  entries_.push_back({now, bytes});
  total_ += bytes;
  while (entries_[oldest_].time <= now - 1s) total_ -= entries_[oldest_++].bytes;
  if (oldest_ * 2 > entries_.size()) {
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(oldest_));
    oldest_ = 0;
  }
  return total_;
}

void LinkMeter::sent(Bytes bytes, const SendOutcome& outcome) {
  run_.absorb(hash_bytes(bytes));
  unaccounted_ += (outcome.dropped ? 0 : 1) + (outcome.duplicated ? 1 : 0);
  if (!run_.is_measuring()) return;

  const auto payload = static_cast<std::int64_t>(bytes.size());
  ++tally_.sent;
  tally_.payload_bytes += payload;
  tally_.wire_bytes += payload + udp_header_bytes;
  tally_.peak_wire_bytes =
      std::max(tally_.peak_wire_bytes, last_second_.add(run_.now, payload + udp_header_bytes));
  tally_.duplicated += outcome.duplicated ? 1 : 0;
  if (outcome.dropped) {
    ++tally_.dropped;
    ++tally_.dropped_by[static_cast<int>(*outcome.dropped)];
    tally_.runs_of_drops += last_was_dropped_ ? 0 : 1;
  }
  last_was_dropped_ = outcome.dropped.has_value();
}

void LinkMeter::delivered(const Delivery& delivery) {
  run_.absorb(delivery.arrival.count());
  --unaccounted_;
  const bool overtaken = delivery.sequence < newest_delivered_;
  newest_delivered_ = std::max(newest_delivered_, delivery.sequence);
  if (delivery.sent < run_.warmup) return;

  ++tally_.delivered;
  tally_.corrupted += delivery.corrupted ? 1 : 0;
  tally_.reordered += overtaken && !delivery.is_copy ? 1 : 0;
  tally_.delay.add(to_seconds(delivery.arrival - delivery.sent));
}

void LinkMeter::check_balance(const std::string& client, std::int64_t in_flight) const {
  if (unaccounted_ == in_flight) return;
  run_.diverge_now(
      client, "link_imbalance",
      fmt::format("{} datagrams were neither delivered nor dropped, but {} are in flight",
                  unaccounted_, in_flight));
}

}  // namespace laglab
