// Reads the output of ping on Linux, macOS and Windows, as people save it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace laglab {

struct PingLog {
  /// One for each ping sent, or `Trace::lost`. Several runs in one log follow each other.
  std::vector<Time> round_trips;
  /// The time between pings, where timestamps or a summary give it away.
  std::optional<Time> interval;
};

/// Skips lines that are not ping's. Throws InputError past the limits.
PingLog read_ping_log(std::string_view text);

}  // namespace laglab
