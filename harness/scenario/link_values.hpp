// The types of value that only link keys take.
#pragma once

#include "scenario/values.hpp"

namespace laglab {

/// "700ms every 15s", or "none".
ValueType<Cycle> cycle_type();
/// A file's path, a block with `file`, or "none". Reading it reads the file.
ValueType<TraceChoice> trace_type();

/// `root`, which was read from the file `from`, with its traces' paths as the file `to` needs them.
YamlPtr with_paths_moved(const YamlNode& root, const std::string& from, const std::string& to);

}  // namespace laglab
