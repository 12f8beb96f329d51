// Decodes snapshots, and keeps the recent ones that the server may use as baselines.
#pragma once

#include <optional>

#include "core/ring.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/view.hpp"

namespace laglab {

class SnapshotReader {
 public:
  explicit SnapshotReader(const RoomFormat& format)
      : format_(format), codec_(format), kept_(format.baseline_count) {}

  /// False, with nothing changed, if the snapshot is old, malformed or lacks its baseline.
  bool read(BitReader& reader, Tick guessed_tick);

  /// The newest snapshot's number, once there is one; then its parts.
  std::optional<std::int64_t> number() const { return number_; }
  const SnapshotHeader& header() const { return header_; }
  const View& view() const { return kept_[*number_].view; }

 private:
  struct Kept {
    std::int64_t number = -1;
    View view;
  };

  const RoomFormat& format_;
  ViewCodec codec_;
  Ring<Kept> kept_;
  View incoming_;
  SnapshotHeader header_;
  std::optional<std::int64_t> number_;
};

}  // namespace laglab
