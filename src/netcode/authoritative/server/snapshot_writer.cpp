#include "netcode/authoritative/server/snapshot_writer.hpp"

namespace laglab {

void SnapshotWriter::acknowledge(std::int64_t number) {
  if (number > acknowledged_ && sent_[number].number == number) acknowledged_ = number;
}

const View* SnapshotWriter::sent_on(Tick tick) const {
  const std::int64_t number = format_.snapshots.beat_at(tick);
  return tick >= 0 && sent_[number].number == number ? &sent_[number].view : nullptr;
}

View& SnapshotWriter::prepare(Tick tick) {
  prepared_ = format_.snapshots.beat_at(tick);
  sent_[prepared_].number = prepared_;
  sent_[prepared_].view.prefetch();
  if (const View* view = baseline()) view->prefetch();
  return sent_[prepared_].view;
}

const View* SnapshotWriter::baseline() const {
  const bool is_kept = acknowledged_ >= 0 && prepared_ - acknowledged_ < sent_.size();
  return is_kept ? &sent_[acknowledged_].view : nullptr;
}

void SnapshotWriter::write(BitWriter& writer, ViewCodec& codec, SnapshotHeader& header,
                           InputNumber last_missed) {
  if (baseline() != nullptr) {
    header.baseline_age = prepared_ - acknowledged_;
    header.inputs_missed = last_missed > sent_[acknowledged_].acked;
  }
  sent_[prepared_].acked = header.acked;
  write_message(writer, header);
  codec.write(writer, sent_[prepared_].view, baseline(), {{prepared_, acknowledged_}});
}

}  // namespace laglab
