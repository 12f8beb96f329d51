// The likely remedies for a run's corrections, worked out for its own settings and links.
#pragma once

#include <string>
#include <vector>

#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

/// A sentence for each cause that matters, the commonest first, and one for faults of drawing.
/// `unequal_field` is where the simulations first differed, or empty.
std::vector<std::string> advise(const Scenario& scenario, const RunResult& run,
                                const std::string& unequal_field);

}  // namespace laglab
