// Makes one result of several saved ones.
#pragma once

#include <string>
#include <vector>

#include "metrics/result.hpp"

namespace laglab {

struct SavedResult {
  std::string file;
  Result result;
};

/// The shards of a study give exactly its unsharded result; a missing, doubled, unfinished or
/// foreign one is an InputError. Other results are set side by side.
Result merge_results(std::vector<SavedResult> parts);

}  // namespace laglab
