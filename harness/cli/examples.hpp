// The folders of examples/, which are built into the program for `init` to write out.
#pragma once

#include <string>
#include <vector>

namespace laglab {

std::vector<std::string> example_names();

/// Returns the paths that it wrote. Throws InputError, and writes nothing, if one exists already.
std::vector<std::string> write_example(const std::string& name, const std::string& folder);

}  // namespace laglab
