// Orders things by when they are due, in constant time for those that are added in that order.
#pragma once

#include <cstdint>
#include <vector>

#include "core/fifo.hpp"
#include "core/time.hpp"

namespace laglab {

struct Ticket {
  Time time{};
  /// Tickets are numbered as they are issued, so ties do not depend on the standard library.
  std::uint64_t number = 0;
  /// The number of whatever is due.
  std::size_t holder = 0;

  bool operator>(const Ticket& other) const {
    return time != other.time ? time > other.time : number > other.number;
  }
};

class Timetable {
 public:
  bool empty() const { return in_order_.empty(); }
  std::size_t size() const { return in_order_.size() + overtakers_.size(); }

  const Ticket& first() const {
    return overtaker_is_first() ? overtakers_.front() : in_order_.front();
  }

  /// Its number must be the highest yet.
  [[gnu::always_inline]] void add(Ticket ticket) {
    if (in_order_.empty() || ticket.time >= in_order_.back().time) {
      in_order_.push_back(ticket);
    } else {
      add_overtaker(ticket);
    }
  }

  void remove_first() {
    if (overtaker_is_first()) {
      remove_first_overtaker();
    } else {
      in_order_.pop_front();
    }
  }

  /// Every ticket, in no particular order.
  const Ticket& operator[](std::size_t index) const {
    return index < in_order_.size() ? in_order_[index] : overtakers_[index - in_order_.size()];
  }

 private:
  bool overtaker_is_first() const {
    return !overtakers_.empty() && in_order_.front() > overtakers_.front();
  }
  void add_overtaker(Ticket ticket);
  void remove_first_overtaker();

  /// Its last ticket is the last of all, so it empties after `overtakers_`.
  Fifo<Ticket> in_order_;
  /// A heap.
  std::vector<Ticket> overtakers_;
};

}  // namespace laglab
