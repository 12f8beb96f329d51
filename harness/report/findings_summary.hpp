// What a person at a terminal reads about comparisons, baselines and limits.
#pragma once

#include <string>

#include "report/summary.hpp"

namespace laglab {

/// Heading, a row for each metric, notes and outcome.
std::string contrast_summary(const Contrast& contrast, const SummaryStyle& style);

/// The worst regression of each metric in each variant, the mismatches and the outcome.
std::string baseline_summary(const BaselineVerdict& verdict, const SummaryStyle& style);

/// The conclusion of each.
std::string limit_lines(const std::vector<FoundLimit>& limits);

}  // namespace laglab
