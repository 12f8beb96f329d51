// Measures the gaps between one client's snapshots, and checks each against what the server sent.
#pragma once

#include <optional>
#include <string>

#include "core/ring.hpp"
#include "meters/run_state.hpp"
#include "metrics/tally.hpp"

namespace laglab {

class SnapshotMeter {
 public:
  /// No snapshot is taken more than `span` ticks after it was sent.
  SnapshotMeter(Subject& subject, Tick span) : subject_(subject), sent_(span) {}

  void sent(Tick tick, std::uint64_t content_hash, int datagrams);
  void taken(Time arrival, Tick tick, std::uint64_t content_hash, std::size_t bytes);
  void server_restarted();
  void finish();

 private:
  struct Sent {
    Tick tick = -1;
    std::uint64_t content_hash = 0;
    /// How many had been sent after warm-up, this one included.
    std::int64_t ordinal = 0;
  };

  void check(Tick tick, std::uint64_t content_hash);
  void count_overdue();

  Subject& subject_;
  RunState& run_ = subject_.run;
  Tally& tally_ = subject_.tally;
  Ring<Sent> sent_;
  /// How many of those sent after warm-up are known to be taken or lost.
  std::int64_t settled_ = 0;
  std::optional<Time> last_arrival_;
  /// The part after warm-up of the wait for the first snapshot after it.
  Time cut_gap_{};
};

}  // namespace laglab
