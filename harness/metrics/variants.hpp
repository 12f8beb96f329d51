// A result's runs by variant: one scenario with one set of params, over its seeds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "metrics/registry.hpp"
#include "metrics/result.hpp"

namespace laglab {

/// Never empty; in order of seed.
using VariantRuns = std::span<const RunResult>;

/// The runs of a variant lie together.
std::vector<VariantRuns> variants_of(const Result& result);
bool same_variant(const RunResult& a, const RunResult& b);

/// The variants of one scenario from one source, which lie together too.
using Sweep = std::span<const VariantRuns>;
std::vector<Sweep> sweeps_of(Sweep variants);

/// "commuter, network.loss=5%", after the run's `source` if it has one.
std::string variant_label(const RunResult& run);
/// That, and ", seed 7".
std::string run_title(const RunResult& run);

/// Divergences rank first, then failed gates, then prediction error, then snapshot gaps.
bool is_worse(const RunResult& a, const RunResult& b);
/// The first of the worst.
const RunResult& worst_run(VariantRuns runs);

/// Whether it is whole, no run failed and there was no regression.
bool all_passed(const Result& result);

/// The runs' own metrics in brief, by name: each count, and the mean and p99 of each distribution.
std::vector<const Metric*> custom_headlines(VariantRuns runs);

}  // namespace laglab
