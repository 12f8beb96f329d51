// One machine's clock, which starts somewhere of its own and may run fast or slow.
#pragma once

#include "core/time.hpp"

namespace laglab {

struct LocalClock {
  /// Its reading when the run starts.
  Time origin{};
  double drift = 0;

  Time read(Time now) const {
    return origin + now + Time{static_cast<std::int64_t>(static_cast<double>(now.count()) * drift)};
  }

  /// The first true time at which it reads `local` or more.
  Time when(Time local) const {
    if (local >= never) return never;
    if (drift == 0) return local - origin;
    Time now{
        static_cast<std::int64_t>(static_cast<double>((local - origin).count()) / (1 + drift))};
    while (read(now) < local) ++now;
    return now;
  }
};

}  // namespace laglab
