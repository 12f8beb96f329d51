// Counts what goes into one link and what comes out.
#pragma once

#include "meters/run_state.hpp"
#include "metrics/tally.hpp"

namespace laglab {

/// A datagram counts as measured if it was sent after warm-up.
class LinkMeter {
 public:
  LinkMeter(Subject& subject, Direction direction)
      : subject_(subject),
        run_(subject.run),
        direction_(direction),
        tally_(direction == Direction::up ? subject.tally.up : subject.tally.down) {}

  void sent(Bytes bytes, const SendOutcome& outcome);
  void delivered(const Delivery& delivery);

  /// These cover the warm-up too.
  bool has_delivered() const { return newest_delivered_ >= 0; }
  bool has_dropped() const { return drop_causes_ != 0; }
  bool has_dropped(DropCause cause) const { return (drop_causes_ & bit_of(cause)) != 0; }

  /// The number that the next datagram will have.
  std::int64_t next_sequence() const { return next_sequence_; }
  /// Whether a recent datagram was dropped, or has arrived damaged.
  bool is_spoilt(std::int64_t sequence) const { return spoilt_[sequence] == sequence; }

  /// Checks that sent + duplicated = delivered + dropped + in flight.
  void check_balance(std::int64_t in_flight) const;

 private:
  static unsigned bit_of(DropCause cause) { return 1U << static_cast<unsigned>(cause); }

  /// Seconds of messages at any usual rate, where a round trip's worth is needed.
  static constexpr int remembered_datagrams = 512;

  Subject& subject_;
  RunState& run_;
  Direction direction_;
  LinkTally& tally_;
  SlidingSecond& last_second_ = subject_.last_seconds[static_cast<int>(direction_)];
  Ring<std::int64_t> spoilt_{remembered_datagrams, -1};
  std::int64_t next_sequence_ = 0;
  std::int64_t unaccounted_ = 0;
  std::int64_t newest_delivered_ = -1;
  bool last_was_dropped_ = false;
  unsigned drop_causes_ = 0;
};

}  // namespace laglab
