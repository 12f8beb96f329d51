// What `check` does with users' code: it runs it twice, and requires the same result.
#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace laglab {

struct CodeTrial {
  bool passed = true;
  /// Empty for a scenario that runs no code.
  std::string finding;
};

/// One for each of `variants`.
std::vector<CodeTrial> try_code(const std::vector<Scenario>& variants);

}  // namespace laglab
