// Reads a Mahimahi trace or a ping log, whichever a file holds.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/trace.hpp"

namespace laglab {

struct TraceFile : Trace {
  /// Of the samples, so it does not depend on how the file was saved.
  std::string digest;
  /// The log does not say how often its pings were sent, and nor did the user.
  bool interval_is_assumed = false;
};

/// `interval` overrides a ping log's own. Throws InputError.
TraceFile read_trace_text(std::string text, std::optional<Time> interval = {});

/// The same for a file. All who hold an unchanged file share one copy, so that a room, a sweep
/// or a search reads it once.
std::shared_ptr<const TraceFile> read_trace_file(const std::string& path,
                                                 std::optional<Time> interval = {});

}  // namespace laglab
