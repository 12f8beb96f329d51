// What clients can know when their server is in another process.
#pragma once

#include "metrics/result.hpp"

namespace laglab {

/// Makes null every metric that needs both ends, drops the checks that do, and notes which.
void keep_what_clients_know(RunResult& result, bool is_built_in);

}  // namespace laglab
