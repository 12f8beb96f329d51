// The scenarios whose digests are pinned. They are made in code, so that they need no YAML library.
#pragma once

#include <vector>

#include "scenario/scenario.hpp"

namespace laglab {

/// Each game under each model, over datagrams and over a WebSocket, and then what those leave out.
std::vector<Scenario> golden_cases();

}  // namespace laglab
