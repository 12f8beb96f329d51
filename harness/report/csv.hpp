// A Result as tidy CSV: one value a row.
#pragma once

#include "report/formats.hpp"

namespace laglab {

/// The room's rows have no client, and a metric with no samples has no value.
void write_csv(const Result& result, const Sink& sink);

}  // namespace laglab
