#include "meters/snapshot_meter.hpp"

namespace laglab {

namespace {

/// Enough for a handshake over a slow and lossy link. Waiting longer for a first snapshot is a gap.
constexpr Time time_to_join = 2s;

}  // namespace

void SnapshotMeter::sent(Tick tick, std::uint64_t content_hash, int datagrams) {
  // The server sends none before the client has used the new connection.
  subject_.is_of_old_server = false;
  if (run_.is_measuring() && subject_.is_present()) tally_.snapshot_fragments.add(datagrams);
  sent_[tick] = {tick, content_hash, static_cast<std::int64_t>(tally_.snapshot_fragments.count())};
}

void SnapshotMeter::check(Tick tick, std::uint64_t content_hash) {
  const Sent& sent = sent_[tick];
  if (sent.tick < tick || (sent.tick == tick && sent.content_hash != content_hash)) {
    subject_.diverge({"snapshot_mismatch", tick, "",
                      "the client decoded a snapshot that the server did not encode"});
  }
  // One that waited out a long stall is no longer on record, and is taken for the next in turn.
  const std::int64_t ordinal =
      sent.tick == tick ? sent.ordinal : settled_ + (run_.time_of(tick) >= run_.warmup ? 1 : 0);
  tally_.snapshots_lost += std::max<std::int64_t>(0, ordinal - settled_ - 1);
  settled_ = std::max(settled_, ordinal);
}

/// Those that are too old to be still on their way.
void SnapshotMeter::count_overdue() {
  const Time end = std::min(run_.now, subject_.leaves);
  std::int64_t overdue = settled_;
  for (const Sent& sent : sent_) {
    if (sent.tick >= 0 && run_.time_of(sent.tick) < end - time_to_join)
      overdue = std::max(overdue, sent.ordinal);
  }
  tally_.snapshots_lost += overdue - settled_;
}

void SnapshotMeter::server_restarted() {
  settled_ = static_cast<std::int64_t>(tally_.snapshot_fragments.count());
  std::fill(sent_.begin(), sent_.end(), Sent{});
}

void SnapshotMeter::taken(Time arrival, Tick tick, std::uint64_t content_hash, std::size_t bytes) {
  if (!subject_.is_of_old_server) check(tick, content_hash);
  if (arrival > subject_.leaves) return;
  if (arrival >= run_.warmup) {
    tally_.snapshot_bytes.add(static_cast<double>(bytes));
    if (last_arrival_ >= run_.warmup) {
      tally_.snapshot_gap.add(to_seconds(arrival - *last_arrival_));
    } else {
      cut_gap_ = arrival - (last_arrival_ ? run_.warmup
                                          : std::max(run_.warmup, subject_.joins + time_to_join));
    }
  }
  if (last_arrival_) subject_.record(Signal::gap, arrival, to_seconds(arrival - *last_arrival_));
  last_arrival_ = arrival;
}

void SnapshotMeter::finish() {
  count_overdue();
  if (!last_arrival_) return;
  const Time end = std::min(run_.now, subject_.leaves);
  subject_.record(Signal::gap, end, to_seconds(end - *last_arrival_));
  // A gap cut short by either end of the run says nothing unless it is already longer than usual.
  const double usual = tally_.snapshot_gap.count() == 0 ? 0 : tally_.snapshot_gap.mean();
  for (const Time gap : {cut_gap_, end - std::max(*last_arrival_, run_.warmup)}) {
    if (to_seconds(gap) > usual) tally_.snapshot_gap.add(to_seconds(gap));
  }
}

}  // namespace laglab
