// Codes one client's snapshots against the newest one that the client has acknowledged.
#pragma once

#include <optional>

#include "core/ring.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/view.hpp"

namespace laglab {

class SnapshotWriter {
 public:
  explicit SnapshotWriter(const RoomFormat& format)
      : format_(format), sent_(format.baseline_count) {}

  void acknowledge(std::int64_t number);

  /// What was sent on `tick`; null if nothing was, or if it is no longer kept.
  const View* sent_on(Tick tick) const;

  /// Gives the view to fill for the snapshot of `tick`.
  View& prepare(Tick tick);
  /// What the prepared snapshot will be coded against; null if it must be a full one.
  const View* baseline() const;
  /// Completes `header` and writes the prepared snapshot. `last_missed` is the last input number
  /// that did not run as it was sent.
  void write(BitWriter& writer, ViewCodec& codec, SnapshotHeader& header, InputNumber last_missed);

 private:
  struct Sent {
    std::int64_t number = -1;
    InputNumber acked = 0;
    View view;
  };

  const RoomFormat& format_;
  Ring<Sent> sent_;
  std::int64_t prepared_ = -1;
  std::int64_t acknowledged_ = -1;
};

}  // namespace laglab
