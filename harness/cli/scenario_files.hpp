// From the files and folders on a command line to checked scenarios.
#pragma once

#include <vector>

#include "cli/commands.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

/// A folder stands for the .yaml and .yml files anywhere below it, sorted, hidden ones aside.
/// Throws one InputError for all the files that are bad.
std::vector<Scenario> load_scenarios(const ScenarioOptions& options);

}  // namespace laglab
