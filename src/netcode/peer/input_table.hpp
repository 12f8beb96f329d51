// Every slot's recent inputs: those that are known, and guesses for those that are not.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/ring.hpp"
#include "netcode/peer/context.hpp"

namespace laglab::peer {

/// A frame is one slot's presence and input for one tick.
class InputTable {
 public:
  explicit InputTable(const PeerContext& context);

  int slots() const { return static_cast<int>(streams_.size()); }
  /// How many of the slot's frames are known.
  Tick count(Slot slot) const { return streams_[slot].count; }
  bool has_ended(Slot slot) const { return streams_[slot].has_ended; }
  /// How many ticks have every input known.
  Tick complete() const;

  /// Before tick 0 it is all 0.
  ConstRow frame(Slot slot, Tick tick) const {
    return tick < 0 ? nothing_ : rows_[tick].subspan(slot * width_, width_);
  }
  ConstRow row(Tick tick) const { return rows_[tick]; }

  /// The slot's next frame. False if the slot has ended, or is too far ahead to keep.
  bool add(Slot slot, ConstRow next);
  /// The slot is absent from its next frame on.
  void end(Slot slot);
  /// Copies `frame` without its presses: the guess at what comes after it.
  void hold(ConstRow frame, Row held) const;

  /// The inputs to run `tick` with, guessed where they are not known.
  ConstRow prepare(Tick tick);
  /// The first tick that has run with a wrong guess since the last call.
  std::optional<Tick> take_first_wrong() { return std::exchange(first_wrong_, std::nullopt); }

  /// Writes the slot's frames from `first` on, each against the one before, while there is room.
  void write_run(BitWriter& writer, Slot slot, Tick first) const;
  /// Adds those that are new. Says whether the run could be read.
  bool read_run(BitReader& reader, Slot slot, Tick first);

 private:
  struct Stream {
    Tick count = 0;
    bool has_ended = false;
  };

  /// A frame against the one before. It goes to every other player, until each acknowledges it.
  struct Change {
    Slot slot = 0;
    Tick tick = -1;
    BitWriter bits;
  };

  const BitWriter& coded_change(Slot slot, Tick tick) const;
  Row place(Slot slot, Tick tick) { return rows_[tick].subspan(slot * width_, width_); }
  void mark_wrong(Tick tick) { first_wrong_ = std::min(first_wrong_.value_or(tick), tick); }

  const PeerContext& context_;
  std::size_t width_;
  std::vector<std::size_t> one_shot_fields_;
  RowRing rows_;
  /// A frame is kept only if it is less than this many ticks past those that have run.
  Tick room_ahead_;
  /// By tick, a bit for each slot whose frame is the same as its last.
  Ring<std::uint32_t> repeats_;
  /// By tick, the last that was written.
  mutable Ring<Change> changes_;
  std::vector<Stream> streams_;
  /// How many ticks have run at least once.
  Tick prepared_ = 0;
  std::optional<Tick> first_wrong_;
  std::vector<Word> nothing_;
  std::vector<Word> decoded_;
};

/// A run of frames stops once its message is this long. A run that held less than a round trip of
/// them would hold the game up, so it may go in fragments.
inline constexpr std::size_t most_run_bytes = 16'000;

}  // namespace laglab::peer
