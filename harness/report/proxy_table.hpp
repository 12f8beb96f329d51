// A proxy's conditions, asked against measured, for each format that shows tables.
#pragma once

#include <string>
#include <vector>

#include "metrics/result.hpp"

namespace laglab {

bool is_proxy_run(const RunResult& run);

/// The headings, then a row for each condition. No cell holds a user's text.
std::vector<std::vector<std::string>> condition_rows(const RunResult& run);

/// Sentences on the proxy's own timing error, and on the drops that nobody asked for.
std::vector<std::string> proxy_errors(const RunResult& run);

/// Both of those as whole lines for a terminal, and a table of the flows if there are a few.
std::string proxy_table(const RunResult& run);

}  // namespace laglab
