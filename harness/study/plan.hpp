// Which runs a study is made of: every variant of every scenario, over its seeds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenario/load.hpp"

namespace laglab {

/// Far past any study that fits in memory as a result.
inline constexpr std::size_t most_runs = 1'000'000;

struct PlanOptions {
  /// Setting a key of the scenario's `matrix` pins it.
  Params overrides;
  /// These join the scenario's `matrix`, replacing its axis of the same key.
  std::vector<Axis> axes;
  /// Empty takes each scenario's own.
  std::optional<std::uint64_t> first_seed;
  std::uint64_t seeds = 1;
};

/// Run `i` is seed `i % seeds` of variant `i / seeds`.
struct Plan {
  /// Each one's `seed` is its first.
  std::vector<Scenario> variants;
  std::uint64_t seeds = 1;

  std::size_t size() const { return variants.size() * seeds; }
};

/// Throws InputError if the last seed would overflow.
void check_seeds(std::uint64_t first, std::uint64_t count);

/// The scenario's `matrix` and `options.axes` together. Throws InputError if a key is given twice.
std::vector<Axis> swept_axes(const ScenarioSource& source, const PlanOptions& options);

/// Builds and checks every variant; the last axis changes fastest. Throws one InputError for all
/// the sources that are bad.
Plan make_plan(const std::vector<ScenarioSource>& sources, const PlanOptions& options);

}  // namespace laglab
