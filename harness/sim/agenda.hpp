// What happens next in virtual time.
#pragma once

#include <cstdint>

#include "net/timetable.hpp"

namespace laglab {

/// Orders by time, and equal times by when they were added, so ties fall the same way everywhere.
class Agenda {
 public:
  void add(Time time, int node) { table_.add({time, added_++, static_cast<std::size_t>(node)}); }

  Time next_time() const { return table_.empty() ? never : table_.first().time; }

  int take() {
    const auto node = static_cast<int>(table_.first().holder);
    table_.remove_first();
    return node;
  }

 private:
  Timetable table_;
  std::uint64_t added_ = 0;
};

}  // namespace laglab
