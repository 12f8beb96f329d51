// The summary's table: the main metrics of each client and of the room.
#pragma once

#include <string>

#include "metrics/result.hpp"

namespace laglab {

/// The same table serves for seeds and for variants, given as if they were a run's clients.
struct TableShape {
  std::string row = "client";
  std::string total = "room";
  /// With headings and a few gates, this many rows fill one screen.
  std::size_t most_rows = 20;
};

/// Whole lines. Of a large room it shows only the worst clients, and says so.
std::string client_table(const RunResult& run, const TableShape& shape = {});

}  // namespace laglab
