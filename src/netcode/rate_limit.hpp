// Lets things through at a steady rate, with some saved up for when they come in a bunch.
#pragma once

#include <algorithm>

#include "core/time.hpp"

namespace laglab {

class RateLimit {
 public:
  /// One for each `interval`; what goes unused is saved for up to `saved`.
  RateLimit(Time interval, Time saved) : interval_(interval), saved_(saved) {}

  bool allows(Time now) {
    next_ = std::max(next_, now - saved_);
    if (next_ > now) return false;
    next_ += interval_;
    return true;
  }

 private:
  Time interval_;
  Time saved_;
  Time next_ = -never;
};

}  // namespace laglab
