// The words and figures of comparisons and baseline verdicts, the same in every format. All of it
// is plain text that may hold users' names, so each writer escapes it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/findings.hpp"

namespace laglab {

inline constexpr std::array<std::string_view, 8> contrast_headings{
    "metric", "base", "new", "change", "95% interval", "p", "verdict", "worst seed"};
inline constexpr std::size_t contrast_verdict_column = 6;

using ContrastCells = std::array<std::string, contrast_headings.size()>;

/// The verdict is "better", "worse", "changed", "identical" or "~".
ContrastCells contrast_cells(const MetricShift& shift);

/// "b against a, 20 seeds".
std::string contrast_title(const Contrast& contrast);

/// "2 better, 1 worse, 6 with no difference shown".
std::string contrast_outcome(const Contrast& contrast);

/// Sentences for under the table: too few seeds, and seeds with samples on one side only.
std::vector<std::string> contrast_notes(const Contrast& contrast);

/// "3.10 cm, was 2.00 cm, allowed 2.20 cm".
std::string regression_figures(const Regression& regression);

/// "2 regressions in 8 runs against base.json".
std::string baseline_outcome(const BaselineVerdict& verdict);

}  // namespace laglab
