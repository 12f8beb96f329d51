// One player's inputs on the server: taken from messages, and given out once each, in order.
#pragma once

#include <optional>
#include <vector>

#include "core/ring.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// An input number whose turn has come.
struct Command {
  InputNumber number = 0;
  /// As it came from the client; empty if it had not come.
  ConstRow received;
  /// What to move the body with; empty if the body stays as it is.
  ConstRow input;
  /// Meant only if `input` has an `aimed` field set.
  const Sight* sight = nullptr;
};

class InputQueue {
 public:
  explicit InputQueue(const RoomFormat& format);

  /// Takes the frames that follow `header`. `tick` is the next one to run. False if they are
  /// malformed.
  bool read(BitReader& reader, const InputHeader& header, Time arrival, Tick tick);

  /// Whether the first input's turn has come by `tick`.
  bool has_begun(Tick tick) const { return next_ && (begun_ || *next_ <= tick + early_ticks_); }

  /// Whether another command is to run on `tick`.
  bool is_ready(Tick tick) const {
    const InputNumber number = *next_;
    // A message holds a run of numbers, so one that was overtaken is most likely lost.
    return number <= tick + early_ticks_ &&
           (has(number) || number <= tick - late_ticks_ || newest_ > number);
  }
  /// That command. Its rows last until the next call.
  Command take();

  /// The connection is over: what it sent is dropped, and the body comes to a halt.
  void let_go();

  InputNumber acked() const { return *next_ - 1; }
  /// The last number that did not run as it was sent.
  InputNumber last_missed() const { return last_missed_; }

  /// Tells a snapshot when inputs have arrived since the last call.
  void give_receipts(SnapshotHeader& header);

 private:
  struct Arrival {
    InputNumber number;
    Time time;
  };

  bool has(InputNumber number) const { return numbers_[number] == number; }
  void keep(InputNumber number, ConstRow input, const Sight& sight, Time arrival);
  void carry_press(Command& command);
  Time spare(const Arrival& arrival) const;

  const RoomFormat& format_;
  /// How far from its own tick a command may run; both are 0 in tick mode. Since commands are
  /// numbered by tick, this window is a credit of one a tick.
  Tick early_ticks_ = 0;
  Tick late_ticks_ = 0;

  Ring<InputNumber> numbers_;
  RowRing frames_;
  Ring<Sight> sights_;
  RowRing decoded_;
  std::vector<Word> held_;
  /// Inputs with a press that came after their turn, newest first, and one merged with a later one.
  std::vector<InputNumber> late_presses_;
  std::vector<Word> merged_;
  std::optional<InputNumber> next_;
  bool begun_ = false;
  /// The first number that the present connection can have made.
  InputNumber first_ = 0;
  InputNumber newest_ = -1;
  /// Every input up to here has come, or is past caring about.
  InputNumber complete_ = -1;
  InputNumber last_missed_ = -1;

  bool samples_last_ = false;
  std::optional<Arrival> sample_;
  std::optional<Arrival> slowest_;
};

}  // namespace laglab
