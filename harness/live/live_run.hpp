// One run of a scenario in real time, over real UDP sockets.
#pragma once

#include <functional>

#include "live/live_cast.hpp"
#include "sim/simulate.hpp"

namespace laglab {

struct LiveOptions {
  LiveEnds ends;
  /// `never` runs until Ctrl-C.
  Time duration = never;
  /// `advanced` is called a few times a second.
  Watching watching;
  std::function<void(const SocketAddress&)> listening;
  Recorder* tracer = nullptr;
};

/// Ctrl-C ends it early, with what was measured until then. Throws IoError if a socket cannot be
/// opened, or if the server never answers. Without clients, only the result's notes mean anything.
RunResult run_live(const Scenario& scenario, const LiveOptions& options);

}  // namespace laglab
