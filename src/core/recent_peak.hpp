// The largest of the recent values of something, in constant memory.
#pragma once

#include <algorithm>

#include "core/time.hpp"

namespace laglab {

/// A value is remembered for between one and two windows.
class RecentPeak {
 public:
  explicit RecentPeak(Time window) : window_(window) {}

  void add(Time now, Time value) {
    if (now >= window_ends_) {
      earlier_ = latest_;
      latest_ = -never;
      window_ends_ = now + window_;
    }
    latest_ = std::max(latest_, value);
  }

  /// `-never` before the first value.
  Time value() const { return std::max(earlier_, latest_); }

 private:
  Time window_;
  Time window_ends_ = -never;
  Time earlier_ = -never;
  Time latest_ = -never;
};

}  // namespace laglab
