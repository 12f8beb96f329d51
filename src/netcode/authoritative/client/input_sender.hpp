// Packs input messages: every new frame, filled up with older ones. Nothing is ever resent on a
// timer, because the next message is sooner than any timer could be.
#pragma once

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
  /// A frame coded against the two after it is the same bits in every message that repeats it.
  struct PackedFrame {
    InputNumber number = -1;
    BitWriter bits;
  };

  void write_sight(BitWriter& writer, const InputHistory& history, InputNumber number) const;

  const RoomFormat& format_;
  Ring<PackedFrame> packed_;
  Ring<Time> sent_at_;
  InputNumber first_;
  InputNumber newest_sent_;
  InputNumber next_due_;
};

}  // namespace laglab
