// Makes a failing scenario as small as it can be while the same thing still fails.
#pragma once

#include "study/hunt_failure.hpp"

namespace laglab {

struct Shrunk {
  Specimen specimen;
  /// How many times it was made smaller.
  int steps = 0;
};

/// `base` is the scenario before any fault was drawn. The result does not depend on `jobs`. After
/// an interrupt it is the smallest so far.
Shrunk shrink(Specimen specimen, const ScenarioSource& base, unsigned jobs,
              const std::function<void(int steps)>& progress = {});

}  // namespace laglab
