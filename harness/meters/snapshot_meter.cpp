#include "meters/snapshot_meter.hpp"

namespace laglab {

namespace {

/// Enough for a handshake over a slow and lossy link. Waiting longer for a first snapshot is a gap.
constexpr Time time_to_join = 2s;

}  // namespace

void SnapshotMeter::taken(Time arrival, Tick tick, std::uint64_t content_hash, std::size_t bytes) {
  const Sent& sent = sent_[tick];
  if (sent.tick < tick || (sent.tick == tick && sent.content_hash != content_hash)) {
    subject_.diverge({"snapshot_mismatch", tick, "",
                      "the client decoded a snapshot that the server did not encode"});
  }
  if (arrival >= run_.warmup) {
    tally_.snapshot_bytes.add(static_cast<double>(bytes));
    if (last_arrival_ >= run_.warmup) {
      tally_.snapshot_gap.add(to_seconds(arrival - *last_arrival_));
    } else {
      cut_gap_ = arrival - (last_arrival_ ? run_.warmup : std::max(run_.warmup, time_to_join));
    }
  }
  if (last_arrival_) subject_.record(Signal::gap, arrival, to_seconds(arrival - *last_arrival_));
  last_arrival_ = arrival;
}

void SnapshotMeter::finish() {
  if (!last_arrival_) return;
  subject_.record(Signal::gap, run_.now, to_seconds(run_.now - *last_arrival_));
  // A gap cut short by either end of the run says nothing unless it is already longer than usual.
  const double usual = tally_.snapshot_gap.count() == 0 ? 0 : tally_.snapshot_gap.mean();
  for (const Time gap : {cut_gap_, run_.now - std::max(*last_arrival_, run_.warmup)}) {
    if (to_seconds(gap) > usual) tally_.snapshot_gap.add(to_seconds(gap));
  }
}

}  // namespace laglab
