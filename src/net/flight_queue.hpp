// The link stage that keeps datagrams until they arrive, and holds some back to reorder them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/bytes.hpp"
#include "core/time.hpp"
#include "net/timetable.hpp"

namespace laglab {

struct Delivery {
  std::int64_t sequence = 0;
  Time sent{};
  Time arrival{};
  /// The extra copy of a doubled datagram.
  bool is_copy = false;
  bool corrupted = false;
  Bytes bytes;
};

class FlightQueue {
 public:
  /// Long enough for the next datagram of any game's stream to pass.
  static constexpr Time longest_hold = 1s;

  /// What the earlier stages decided for a datagram that gets through.
  struct Fate {
    std::int64_t sequence = 0;
    Time sent{};
    Time arrival{};
    /// It waits until the next datagram that is not held has arrived.
    bool held = false;
    /// A copy arrives right behind it.
    bool duplicated = false;
  };

  /// Gives the datagram's place, for `corrupt`.
  std::size_t add(Fate fate, Bytes bytes);
  void corrupt(std::size_t place, std::uint32_t bit);

  Time next_arrival() const { return next_arrival_; }
  /// The datagram that arrives at `next_arrival()`; there must be one.
  const Delivery& take();

  /// Datagrams, not counting their copies.
  std::size_t size() const { return size_; }
  std::int64_t deliveries_owed() const;

  void trim();

 private:
  static constexpr std::size_t no_place = SIZE_MAX;

  struct Packet {
    Delivery delivery;
    bool owes_original = false;
    bool owes_copy = false;
    std::size_t next_unused = no_place;
    std::vector<std::uint8_t> buffer;
  };

  std::size_t store(Bytes bytes);
  void release_held(Time passed);
  bool held_is_first() const {
    return !held_.empty() && (flying_.empty() || flying_.first() > held_.first());
  }
  void find_next_arrival() {
    const Timetable& table = held_is_first() ? held_ : flying_;
    next_arrival_ = table.empty() ? never : table.first().time;
  }

  Time next_arrival_ = never;
  std::size_t size_ = 0;
  std::uint64_t tickets_issued_ = 0;
  Timetable flying_;
  /// These tickets show the end of the longest hold.
  Timetable held_;
  /// Packets keep their buffers for reuse, so steady traffic allocates nothing.
  std::vector<Packet> packets_;
  std::size_t first_unused_ = no_place;
};

}  // namespace laglab
