// Did this change make it worse: each run against the same run of a saved result.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "metrics/registry.hpp"
#include "metrics/result.hpp"

namespace laglab {

/// By metric; only these are checked.
using Tolerances = std::map<const Metric*, Tolerance>;

/// The registry's, changed by each "METRIC=VALUE" or "VALUE" in turn. Throws InputError.
Tolerances tolerances_from(const std::vector<std::string>& settings);

/// Checks the room and each client, on every metric that both results hold. It fails on a
/// regression, and when nothing could be compared.
BaselineVerdict judge_against(const Result& baseline, const std::string& file, const Result& result,
                              const Tolerances& tolerances);

/// `result`, small enough to check in: the room's metrics that can get worse, and the clients'
/// headline ones.
Result as_baseline(const Result& result);

}  // namespace laglab
