// Reads back what `--json` wrote.
#pragma once

#include <string>

#include "metrics/result.hpp"

namespace laglab {

/// Throws InputError, naming the file and the cause, if it is not a whole result.
Result read_result_file(const std::string& path);

/// Whether the file is JSON that starts as a result does, and so is not a scenario.
bool is_result_file(const std::string& path);

}  // namespace laglab
