// The bytes sent in the last second.
#pragma once

#include "core/fifo.hpp"
#include "core/time.hpp"

namespace laglab {

class SlidingSecond {
 public:
  /// Gives the new total.
  std::int64_t add(Time now, std::int64_t bytes) {
    entries_.push_back({now, bytes});
    total_ += bytes;
    for (; entries_.front().time <= now - 1s; entries_.pop_front())
      total_ -= entries_.front().bytes;
    return total_;
  }

 private:
  struct Entry {
    Time time;
    std::int64_t bytes;
  };

  Fifo<Entry> entries_;
  std::int64_t total_ = 0;
};

}  // namespace laglab
