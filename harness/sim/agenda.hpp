// What happens next in virtual time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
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

  void add(Time time, int node) {
    std::size_t place = items_.size();
    items_.emplace_back();
    // It is the last to be added, so it goes after every equal time.
    for (; place > 0 && items_[(place - 1) / 2].time > time; place = (place - 1) / 2)
      items_[place] = items_[(place - 1) / 2];
    put(place, time, node);
  }

  Time next_time() const { return items_.empty() ? never : items_.front().time; }
  int next_node() const { return items_.front().node; }

  int take() {
    const int node = next_node();
    std::pop_heap(items_.begin(), items_.end(), std::greater<>());
    items_.pop_back();
    return node;
  }

  /// As `take` and then `add` of the same node, in one pass.
  void postpone(Time time) {
    const int node = next_node();
    std::size_t place = 0;
    for (std::size_t child = 1; child < items_.size(); child = 2 * place + 1) {
      if (child + 1 < items_.size() && items_[child] > items_[child + 1]) ++child;
      if (items_[child].time > time) break;
      items_[place] = items_[child];
      place = child;
    }
    put(place, time, node);
  }

 private:
  void put(std::size_t place, Time time, int node) {
    items_[place].time = time;
    items_[place].sequence = next_sequence_++;
    items_[place].node = node;
  }

  /// A heap.
  std::vector<Item> items_;
  std::uint64_t next_sequence_ = 0;
};

}  // namespace laglab
