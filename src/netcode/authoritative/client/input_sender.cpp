#include "netcode/authoritative/client/input_sender.hpp"

#include "netcode/authoritative/protocol.hpp"

namespace laglab {

InputSender::InputSender(const RoomFormat& format, InputNumber first)
    : format_(format),
      packed_(format.settings.redundancy),
      sent_at_(format.history_ticks),
      first_(first),
      newest_sent_(first - 1),
      next_due_(format.input_messages.next_after(first - 1)) {}

void InputSender::write(BitWriter& writer, const InputHistory& history,
                        std::optional<std::int64_t> snapshot, std::optional<std::int64_t> events,
                        Time now) {
  const InputNumber newest = history.newest();
  const std::int64_t wanted =
      std::max<std::int64_t>(format_.settings.redundancy, newest - newest_sent_);
  const std::int64_t count =
      std::min<std::int64_t>({wanted, newest - first_ + 1, max_input_frames});

  InputHeader header{.newest = newest, .older_count = count - 1, .events = events};
  if (snapshot) header.snapshot_age = format_.snapshots.beat_at(newest) - *snapshot;
  write_message(writer, header);

  // Newest first, so that the server can stop reading at the first frame that it already has.
  const RowCodec& codec = format_.input_codec;
  codec.write_whole(writer, history[newest]);
  write_sight(writer, history, newest);
  if (count > 1) {
    codec.write_delta(writer, history[newest - 1], history[newest]);
    write_sight(writer, history, newest - 1);
  }
  for (InputNumber number = newest - 2; number > newest - count; --number) {
    PackedFrame& frame = packed_[number];
    if (frame.number != number) {
      frame.number = number;
      frame.bits.clear();
      codec.write_delta(frame.bits, history[number], history[number + 1], history[number + 2]);
      write_sight(frame.bits, history, number);
    }
    writer.append(frame.bits);
  }

  while (newest_sent_ < newest) sent_at_[++newest_sent_] = now;
  next_due_ = format_.input_messages.next_after(newest);
}

void InputSender::write_sight(BitWriter& writer, const InputHistory& history,
                              InputNumber number) const {
  if (any_set(history[number], format_.aimed_fields))
    write_message(writer, history.sight(number), number);
}

std::optional<Time> InputSender::sent_at(InputNumber number) const {
  if (number < first_ || number > newest_sent_ || number <= newest_sent_ - sent_at_.size()) {
    return std::nullopt;
  }
  return sent_at_[number];
}

}  // namespace laglab
