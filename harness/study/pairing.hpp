// Which runs of one result stand against which of another.
#pragma once

#include <optional>
#include <vector>

#include "metrics/variants.hpp"

namespace laglab {

/// For each of `variants`, its place in `bases`. That is the variant of the same name and params;
/// failing that, the only one left of that name whose params do not contradict its own, or the only
/// one of that name on each side.
std::vector<std::optional<std::size_t>> counterparts(const std::vector<VariantRuns>& bases,
                                                     const std::vector<VariantRuns>& variants,
                                                     bool by_name = true);

struct RunPair {
  const RunResult* base;
  const RunResult* other;
};

/// The seeds that both have, in order.
std::vector<RunPair> paired_by_seed(VariantRuns base, VariantRuns other);

}  // namespace laglab
