// Carries shots, hits and kills to one client apart from snapshots, so that each takes effect once.
#pragma once

#include <optional>

#include "core/fifo.hpp"
#include "endpoint/observer.hpp"
#include "wire/bits.hpp"

namespace laglab {

/// Events are numbered, and every message repeats those that have not been acknowledged.
class EventWriter {
 public:
  void add(const GameEvent& event);
  /// The client has every event numbered below `count`.
  void acknowledge(std::int64_t count);

  bool is_empty() const { return waiting_.empty(); }
  /// Writes the oldest that fit in about `bytes`, and gives the number after the last of them.
  std::int64_t write(BitWriter& writer, std::size_t bytes) const;

 private:
  Fifo<GameEvent> waiting_;
  std::int64_t first_ = 0;
};

class EventReader {
 public:
  /// Tells `observer` of those that are new. `guessed_tick` is near the server's.
  void read(BitReader& reader, Tick guessed_tick, ClientObserver& observer);

  /// What the next message up should acknowledge, if anything.
  std::optional<std::int64_t> take_acknowledgement();

 private:
  std::int64_t next_ = 0;
  bool owes_acknowledgement_ = false;
};

}  // namespace laglab
