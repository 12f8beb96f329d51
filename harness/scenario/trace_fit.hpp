// What a trace amounts to: in words, and as plain link settings.
#pragma once

#include <string>

#include "scenario/link_layer.hpp"
#include "scenario/trace_file.hpp"

namespace laglab {

struct TraceSummary {
  /// Its format and period, to follow "FILE is".
  std::string kind;
  std::string figures;
};

TraceSummary describe_trace(const TraceFile& trace);

/// For a ping log, the keys are for both directions.
LinkPatch fit_trace(const Trace& trace);

/// The percentiles of the round trip that `patch` gives in both directions, as `describe_trace`
/// words them.
std::string describe_round_trips(const LinkPatch& patch);

}  // namespace laglab
