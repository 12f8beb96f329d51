// The raw counts and samples of one client's run, after warm-up. The registry makes metrics of
// them.
#pragma once

#include <array>
#include <cstdint>

#include "metrics/histogram.hpp"
#include "net/link.hpp"

namespace laglab {

struct LinkTally {
  std::int64_t sent = 0;
  std::int64_t delivered = 0;
  std::int64_t duplicated = 0;
  std::int64_t reordered = 0;
  std::int64_t corrupted = 0;
  std::int64_t resent = 0;
  std::int64_t dropped = 0;
  /// By `DropCause`.
  std::array<std::int64_t, 4> dropped_by{};
  std::int64_t runs_of_drops = 0;
  std::int64_t payload_bytes = 0;
  std::int64_t wire_bytes = 0;
  std::int64_t peak_wire_bytes = 0;
  Histogram delay;
};

struct Tally {
  /// How long the client was measured for.
  double seconds = 0;

  Histogram prediction_error;
  std::int64_t prediction_resets = 0;
  std::int64_t reconciliations = 0;
  std::int64_t snaps = 0;
  Histogram correction_size;

  std::int64_t inputs_due = 0;
  std::int64_t inputs_missed = 0;
  Histogram input_latency;
  Histogram input_response;

  Histogram snapshot_gap;
  Histogram snapshot_bytes;
  Histogram round_trip;

  LinkTally up;
  LinkTally down;
};

}  // namespace laglab
