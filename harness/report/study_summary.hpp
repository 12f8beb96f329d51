// What a person at a terminal reads about a whole result, however many runs it has.
#pragma once

#include <string>

#include "report/summary.hpp"

namespace laglab {

/// A table for each scenario, with a row for each client, seed or variant, and then the verdicts.
/// A comparison has its own tables in place of those.
std::string study_summary(const Result& result, const SummaryStyle& style);

/// Only what failed: for a log, when the summary has given way to another output.
std::string study_failures(const Result& result, const SummaryStyle& style);

}  // namespace laglab
