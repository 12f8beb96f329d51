#include "net/timetable.hpp"

#include <algorithm>
#include <functional>

namespace laglab {

void Timetable::add_overtaker(Ticket ticket) {
  overtakers_.push_back(ticket);
  std::push_heap(overtakers_.begin(), overtakers_.end(), std::greater{});
}

void Timetable::remove_first_overtaker() {
  std::pop_heap(overtakers_.begin(), overtakers_.end(), std::greater{});
  overtakers_.pop_back();
}

}  // namespace laglab
