// What `explain` prints.
#pragma once

#include <string>

#include "report/summary.hpp"
#include "study/explain.hpp"

namespace laglab {

/// The causes, each incident with its packets, then the verdict and the remedies.
std::string explanation_text(const Explanation& explanation, const SummaryStyle& style);

}  // namespace laglab
