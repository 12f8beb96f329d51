#include "netcode/authoritative/client/input_sender.hpp"

#include "netcode/authoritative/protocol.hpp"

namespace laglab {

InputSender::InputSender(const RoomFormat& format, InputNumber first)
    : format_(format),
      frame_bits_(max_input_frames),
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

  InputHeader header{.newest = newest, .older_count = count - 1};
  if (events) header.events = *events;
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
  if (count > 2) writer.append(advance_tail(history, newest - 2, newest - count + 1));

  while (newest_sent_ < newest) sent_at_[++newest_sent_] = now;
  next_due_ = format_.input_messages.next_after(newest);
}

const BitWriter& InputSender::advance_tail(const InputHistory& history, InputNumber newest,
                                           InputNumber oldest) {
  BitWriter& kept = tails_[tail_];
  if (oldest > tail_newest_) {
    kept.clear();
  } else {
    for (InputNumber number = tail_oldest_; number < oldest; ++number)
      kept.drop(frame_bits_[number]);
  }
  BitWriter& tail = tails_[tail_ ^= 1];
  tail.clear();
  for (InputNumber number = newest; number > tail_newest_ && number >= oldest; --number) {
    const std::size_t start = tail.bit_count();
    format_.input_codec.write_delta(tail, history[number], history[number + 1],
                                    history[number + 2]);
    write_sight(tail, history, number);
    frame_bits_[number] = static_cast<std::uint32_t>(tail.bit_count() - start);
  }
  tail.append(kept);
  tail_newest_ = newest;
  tail_oldest_ = oldest;
  return tail;
}

std::optional<Time> InputSender::sent_at(InputNumber number) const {
  if (number < first_ || number > newest_sent_ || number <= newest_sent_ - sent_at_.size()) {
    return std::nullopt;
  }
  return sent_at_[number];
}

}  // namespace laglab
