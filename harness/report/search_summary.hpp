// What a person at a terminal reads about a search for a limit, and about a hunt.
#pragma once

#include <string>

#include "report/summary.hpp"
#include "study/hunt.hpp"
#include "study/limit.hpp"

namespace laglab {

/// A row for each value tried, the failure just past the limit, and the conclusion.
std::string limit_summary(const LimitQuestion& question, const LimitAnswer& answer,
                          const SummaryStyle& style);

/// The conclusion alone, as a result keeps it.
FoundLimit found_limit(const LimitQuestion& question, const LimitAnswer& answer);

/// `path` is where the scenario that was found goes.
std::string hunt_summary(const HuntQuestion& question, const HuntAnswer& answer,
                         const std::string& path, const SummaryStyle& style);

/// How every scenario that a hunt writes begins.
inline constexpr std::string_view hunted_mark = "# Found by laglab hunt";

/// The file to write for an answer with a find.
std::string hunted_scenario(const HuntAnswer& answer, const std::string& path);

}  // namespace laglab
