// A replay names its game in the scenario's own keys, so it can name any game that a scenario can.
#pragma once

#include <string>

#include "cast/props.hpp"

namespace laglab {

/// `game`, `tick_rate`, `rules`, `level` and `room.slots` as JSON, with nothing left to the seed.
std::string setup_of(const Props& props);

/// A scenario of those keys alone. `file` is the replay. Throws InputError.
Scenario scenario_of_setup(const std::string& setup, const std::string& file);

}  // namespace laglab
