// Packs input messages: every new frame, filled up with older ones. Nothing is ever resent on a
// timer, because the next message is sooner than any timer could be.
#pragma once

#include <array>
#include <optional>

#include "core/ring.hpp"
#include "netcode/authoritative/client/input_history.hpp"
#include "wire/bits.hpp"

namespace laglab {

class InputSender {
 public:
  InputSender(const RoomFormat& format, InputNumber first);

  bool is_due(const InputHistory& history) const { return history.newest() >= next_due_; }

  /// `snapshot` is the number of the newest snapshot decoded, and `events` acknowledges those.
  void write(BitWriter& writer, const InputHistory& history, std::optional<std::int64_t> snapshot,
             std::optional<std::int64_t> events, Time now);

  /// When an input first left, if that is still known.
  std::optional<Time> sent_at(InputNumber number) const;

 private:
  void write_sight(BitWriter& writer, const InputHistory& history, InputNumber number) const {
    if (any_set(history[number], format_.aimed_fields)) [[unlikely]]
      write_message(writer, history.sight(number), number);
  }
  /// Makes the tail the frames from `newest` back to `oldest`.
  const BitWriter& advance_tail(const InputHistory& history, InputNumber newest,
                                InputNumber oldest);

  const RoomFormat& format_;
  /// A frame coded against the two after it is the same bits in every message that repeats it. The
  /// tail holds those of the last message, and is rebuilt in the other of the two.
  std::array<BitWriter, 2> tails_;
  std::size_t tail_ = 0;
  InputNumber tail_newest_ = -1;
  InputNumber tail_oldest_ = 0;
  Ring<std::uint32_t> frame_bits_;
  Ring<Time> sent_at_;
  InputNumber first_;
  InputNumber newest_sent_;
  InputNumber next_due_;
};

}  // namespace laglab
