// How a run's settings differ from its baseline's.
#pragma once

#include <string>
#include <vector>

namespace laglab {

/// "network.loss was 5%, is 10%" for each key, from two effective scenarios as JSON. Gates change
/// no run and are left out, as are keys that only a newer version writes.
std::vector<std::string> changed_settings(const std::string& baseline, const std::string& current);

}  // namespace laglab
