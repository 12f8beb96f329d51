// What happens next in virtual time.
#pragma once

#include <cstdint>
#include <queue>
#include <vector>

#include "core/time.hpp"

namespace laglab {

/// Orders by time, and equal times by when they were added, so ties fall the same way everywhere.
class Agenda {
 public:
  struct Item {
    Time time;
    std::uint64_t sequence;
    int node;

    bool operator>(const Item& other) const {
      return time != other.time ? time > other.time : sequence > other.sequence;
    }
  };

  void add(Time time, int node) { items_.push({time, next_sequence_++, node}); }
  Time next_time() const { return items_.empty() ? never : items_.top().time; }

  int take() {
    const int node = items_.top().node;
    items_.pop();
    return node;
  }

 private:
  std::priority_queue<Item, std::vector<Item>, std::greater<>> items_;
  std::uint64_t next_sequence_ = 0;
};

}  // namespace laglab
