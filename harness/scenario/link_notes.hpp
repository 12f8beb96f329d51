// What `check` has to say about a scenario's links, beyond their keys.
#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace laglab {

/// Lines on what each trace holds, then the nearest `tc` line for each different link.
std::vector<std::string> link_notes(const Scenario& scenario);

}  // namespace laglab
