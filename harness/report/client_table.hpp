// The summary's table: the main metrics of each client and of the room.
#pragma once

#include <string>

#include "metrics/result.hpp"

namespace laglab {

/// Whole lines. Of a large room it shows only the worst clients, and says so.
std::string client_table(const RunResult& run);

}  // namespace laglab
