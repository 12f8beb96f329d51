// Did this change make it worse: each run against the same run of a saved result.
#pragma once

#include <string>
#include <vector>

#include "metrics/result.hpp"
#include "study/baseline_tolerances.hpp"

namespace laglab {

/// Throws InputError if `tolerances` name a user's own metric that could never be checked.
void require_custom_metrics(const Result& baseline, const Tolerances& tolerances);

/// Checks the room and each client, on every metric that both results hold. It fails on a
/// regression, and when nothing could be compared.
BaselineVerdict judge_against(const Result& baseline, const std::string& file, const Result& result,
                              const Tolerances& tolerances);

/// `result`, small enough to check in: the room's metrics that can get worse, the clients'
/// headline ones, and users' own.
Result as_baseline(const Result& result);

}  // namespace laglab
