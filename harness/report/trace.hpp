// One run as Chrome trace JSON, for Perfetto: packets, drops, corrections, faults and counters.
#pragma once

#include <string_view>

#include "report/formats.hpp"

namespace laglab {

/// About 50 MB, which a browser still opens quickly.
inline constexpr std::size_t most_trace_events = 500'000;

/// Reads "20s..25s", where either end may be left out. Throws InputError.
TraceWindow parse_trace_window(std::string_view text);

/// Simulates `run` again from its settings. Returns the part of `window` that fitted in
/// `most_events`. Throws InputError if the run comes out differently, or ends before `window`.
TraceWindow trace_run(const RunResult& run, TraceWindow window, std::size_t most_events,
                      const Sink& sink);

/// Traces the worst run. Says on standard error which that is, and where a full trace stops.
void write_trace(const Result& result, const TraceWindow& window, const Sink& sink);

}  // namespace laglab
