#include "netcode/authoritative/client/snapshot_reader.hpp"

namespace laglab {

bool SnapshotReader::read(BitReader& reader, Tick guessed_tick) {
  SnapshotHeader header{.tick = guessed_tick};
  if (!read_message(reader, header) || header.tick < 0) return false;
  const std::int64_t number = format_.snapshots.beat_at(header.tick);
  if (number_ && (number <= *number_ || header.acked < header_.acked)) return false;

  incoming_.prefetch();
  const View* baseline = nullptr;
  if (header.baseline_age != 0) {
    const std::int64_t wanted = number - header.baseline_age;
    if (wanted < 0 || kept_[wanted].number != wanted) return false;
    baseline = &kept_[wanted].view;
    baseline->prefetch();
  }
  if (!codec_.read(reader, incoming_, baseline)) return false;

  kept_[number].number = number;
  std::swap(kept_[number].view, incoming_);
  header_ = header;
  number_ = number;
  return true;
}

}  // namespace laglab
