// Finds the first tick and field at which a replay parts from another, or from this build.
#pragma once

#include <string>
#include <vector>

#include "core/time.hpp"
#include "determinism/replay_file.hpp"

namespace laglab {

struct ReplayVerdict {
  Tick first_ticks = 0;
  Tick second_ticks = 0;
  /// Like "the states first differ at tick 12"; empty if they agree on every tick that both have.
  std::string finding;
  /// Sentences on the fields, which say no more than the files can tell.
  std::vector<std::string> details;

  bool agrees() const { return finding.empty(); }
};

// Both read to the end, so a damaged file never passes. They throw InputError for that, and for
// games whose fields are not the same.

/// Needs no game: the files may both come from other builds.
ReplayVerdict bisect_replays(ReplayReader& first, ReplayReader& second);
/// Runs the replay's inputs through this build's game.
ReplayVerdict verify_replay(ReplayReader& replay);

}  // namespace laglab
