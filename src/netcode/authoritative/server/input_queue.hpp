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
};

class InputQueue {
 public:
  explicit InputQueue(const RoomFormat& format);

  /// Takes the frames that follow `header`. `tick` is the next one to run.
  void read(BitReader& reader, const InputHeader& header, Time arrival, Tick tick);

  /// Whether the first input's turn has come by `tick`.
  bool has_begun(Tick tick) const { return next_ && (begun_ || *next_ <= tick + early_ticks_); }

  /// The next command to run on `tick`, until there are no more. Its rows last until the next call.
  std::optional<Command> take(Tick tick);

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
  void keep(InputNumber number, ConstRow input, Time arrival);
  Time spare(const Arrival& arrival) const;

  const RoomFormat& format_;
  /// How far from its own tick a command may run; both are 0 in tick mode. Since commands are
  /// numbered by tick, this window is a credit of one a tick.
  Tick early_ticks_ = 0;
  Tick late_ticks_ = 0;

  Ring<InputNumber> numbers_;
  RowRing frames_;
  RowRing decoded_;
  std::vector<Word> held_;
  std::optional<InputNumber> next_;
  bool begun_ = false;
  InputNumber newest_ = -1;
  /// Every input up to here has come, or is past caring about.
  InputNumber complete_ = -1;
  InputNumber last_missed_ = -1;

  bool samples_last_ = false;
  std::optional<Arrival> sample_;
  std::optional<Arrival> slowest_;
};

}  // namespace laglab
