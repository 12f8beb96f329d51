// The inputs that a client has made lately, kept for replay and for sending again.
#pragma once

#include "core/ring.hpp"
#include "endpoint/observer.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

class InputHistory {
 public:
  /// The first input will be numbered `first`.
  InputHistory(const RoomFormat& format, InputNumber first)
      : frames_(std::max<Tick>(format.history_ticks, max_input_frames) + 1,
                format.schema.input.size()),
        sights_(frames_.size()),
        first_(first),
        newest_(first - 1) {}

  InputNumber first() const { return first_; }
  InputNumber newest() const { return newest_; }

  /// Gives the next input's row, all 0, to fill.
  Row add() {
    const Row input = frames_[++newest_];
    std::fill(input.begin(), input.end(), 0);
    return input;
  }

  /// Marks the newest input as one that the server will pass over without moving the body.
  void pass_over_newest() {
    if (passed_over_to_ != newest_ - 1) passed_over_from_ = newest_;
    passed_over_to_ = newest_;
  }
  bool is_passed_over(InputNumber number) const {
    return number >= passed_over_from_ && number <= passed_over_to_;
  }

  ConstRow operator[](InputNumber number) const { return frames_[number]; }

  /// Meant only for an input with an `aimed` field set.
  Sight& sight(InputNumber number) { return sights_[number]; }
  const Sight& sight(InputNumber number) const { return sights_[number]; }

 private:
  RowRing frames_;
  Ring<Sight> sights_;
  InputNumber first_;
  InputNumber newest_;
  InputNumber passed_over_from_ = 0;
  InputNumber passed_over_to_ = -1;
};

}  // namespace laglab
