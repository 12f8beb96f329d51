#include "meters/link_meter.hpp"

#include <fmt/core.h>

namespace laglab {

void LinkMeter::sent(Bytes bytes, const SendOutcome& outcome) {
  run_.absorb(hash_bytes(bytes));
  next_sequence_ = outcome.sequence + 1;
  if (outcome.dropped) spoilt_[outcome.sequence] = outcome.sequence;
  unaccounted_ += (outcome.dropped ? 0 : 1) + (outcome.duplicated ? 1 : 0);
  if (outcome.dropped) drop_causes_ |= bit_of(*outcome.dropped);
  const auto payload = static_cast<std::int64_t>(bytes.size());
  const std::int64_t in_last_second = last_second_.add(run_.now, outcome.wire.bytes);
  for (Recorder* recorder : run_.recorders) {
    recorder->sent(subject_.index, direction_, run_.now, bytes.size(), outcome);
  }
  subject_.record(direction_ == Direction::up ? Signal::bytes_up : Signal::bytes_down, run_.now,
                  static_cast<double>(in_last_second));
  if (!run_.is_measuring()) return;

  ++tally_.sent;
  tally_.payload_bytes += payload;
  tally_.wire_bytes += outcome.wire.bytes;
  // In the first second after warm-up, the last second still holds some of it.
  tally_.peak_wire_bytes =
      std::max(tally_.peak_wire_bytes, std::min(in_last_second, tally_.wire_bytes));
  tally_.resent += outcome.wire.resent_segments;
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
  if (delivery.corrupted) spoilt_[delivery.sequence] = delivery.sequence;
  const bool overtaken = delivery.sequence < newest_delivered_;
  newest_delivered_ = std::max(newest_delivered_, delivery.sequence);
  for (Recorder* recorder : run_.recorders)
    recorder->delivered(subject_.index, direction_, delivery);
  if (delivery.sent < run_.warmup) return;

  ++tally_.delivered;
  tally_.corrupted += delivery.corrupted ? 1 : 0;
  tally_.reordered += overtaken && !delivery.is_copy ? 1 : 0;
  tally_.delay.add(to_seconds(delivery.arrival - delivery.sent));
}

void LinkMeter::check_balance(std::int64_t in_flight) const {
  if (unaccounted_ == in_flight) return;
  run_.diverge_now(
      subject_.name, "link_imbalance",
      fmt::format("{} datagrams were neither delivered nor dropped, but {} are in flight",
                  unaccounted_, in_flight));
}

}  // namespace laglab
