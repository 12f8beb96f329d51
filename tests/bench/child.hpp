// What another program costs to run.
#pragma once

#include <string>
#include <vector>

namespace laglab::bench {

struct Cost {
  /// User and system time together.
  double cpu_seconds = 0;
  double peak_bytes = 0;
};

/// Discards its standard output. Throws unless it exits with 0.
Cost cost_of_running(std::vector<std::string> command);

}  // namespace laglab::bench
