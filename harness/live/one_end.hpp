// What clients can know when their server is in another process.
#pragma once

#include "metrics/result.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

/// Makes null every metric that needs both ends, drops the checks that do, and notes that.
void keep_what_clients_know(RunResult& result, const Scenario& scenario);

}  // namespace laglab
