// The few figures that the page picks out of many runs.
#pragma once

#include <string>
#include <vector>

#include "metrics/registry.hpp"
#include "metrics/variants.hpp"
#include "report/html/markup.hpp"

namespace laglab {

/// Mean and range of the values that have samples.
struct SeedSpread {
  double mean = no_samples;
  double low = no_samples;
  double high = no_samples;
  double count = 0;

  void add(VariantRuns runs, std::string_view metric);
};

SeedSpread seed_spread(VariantRuns runs, std::string_view metric);
/// "1 – 3 cm", or empty when all are alike.
std::string range_text(const SeedSpread& spread, std::string_view metric);

std::string metric_text(double value, std::string_view metric);
/// The name, breakable at its dots, with the definition as a hint.
Markup metric_name(std::string_view metric);

/// The registry's headline metrics, the gated ones and the first of each notable group, of those
/// that have samples in `runs`.
std::vector<std::string> headline_metrics(VariantRuns runs);

/// `variant_label` without the params.
std::string scenario_label(const RunResult& run);

/// "pass", "FAIL" or "no gates".
Markup runs_badge(VariantRuns runs);

/// All the variants in order or, if there are over `most`, that many of the worst.
std::vector<VariantRuns> worst_variants(const Result& result, std::size_t most);

}  // namespace laglab
