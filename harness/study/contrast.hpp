// Which is better: the room's metrics of one variant against a base, over the seeds they share.
#pragma once

#include <string>
#include <vector>

#include "metrics/registry.hpp"
#include "metrics/variants.hpp"

namespace laglab {

/// Those that match any of `patterns`, in the registry's order; the headline ones for no patterns.
std::vector<const Metric*> metrics_to_test(const std::vector<std::string>& patterns);

/// A metric that neither side has samples of is left out.
Contrast contrast_of(VariantRuns base, VariantRuns other,
                     const std::vector<const Metric*>& metrics);

struct SidesCompared {
  std::vector<Contrast> contrasts;
  /// Sentences on variants and seeds that had no partner.
  std::vector<std::string> left_out;
};

/// Each later side against the first. A lone side is compared within itself: each scenario's
/// variants against its first or, if none has variants, each scenario against the first.
SidesCompared compare_sides(const std::vector<Result>& sides,
                            const std::vector<const Metric*>& metrics);

}  // namespace laglab
