// The link stage that keeps datagrams until they arrive, and holds some back to reorder them.
#pragma once

#include <cstdint>
#include <optional>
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
  /// Valid until the next call on the link.
  Bytes bytes;
};

/// What the earlier stages decided for a datagram that gets through.
struct Fate {
  std::int64_t sequence = 0;
  Time sent{};
  Time arrival{};
  /// It waits until the next datagram that is not held has arrived.
  bool held = false;
  /// A copy arrives right behind it.
  bool duplicated = false;
  std::optional<std::uint32_t> flipped_bit;
};

class FlightQueue {
 public:
  /// Long enough for the next datagram of any game's stream to pass.
  static constexpr Time longest_hold = 1s;

  void add(const Fate& fate, Bytes bytes);

  Time next_arrival() const { return next_arrival_; }
  /// The datagram that arrives at `next_arrival()`; there must be one.
  Delivery take();

  /// Datagrams, not counting their copies.
  std::size_t size() const { return flying_.size() + held_.size(); }
  std::int64_t deliveries_owed() const;

  void trim();

 private:
  struct Packet {
    std::vector<std::uint8_t> bytes;
    std::int64_t sequence = 0;
    Time sent{};
    bool corrupted = false;
    bool owes_original = false;
    bool owes_copy = false;
  };

  std::size_t store(const Fate& fate, Bytes bytes);
  void release_held(Time passed);
  bool held_is_first() const {
    return !held_.empty() && (flying_.empty() || flying_.first() > held_.first());
  }
  void find_next_arrival() {
    const Timetable& table = held_is_first() ? held_ : flying_;
    next_arrival_ = table.empty() ? never : table.first().arrival;
  }

  Time next_arrival_ = never;
  std::uint64_t tickets_issued_ = 0;
  Timetable flying_;
  /// These tickets show the end of the longest hold.
  Timetable held_;
  /// Packets keep their buffers for reuse, so steady traffic allocates nothing.
  std::vector<Packet> packets_;
  std::vector<std::size_t> unused_;
};

}  // namespace laglab
