#include "study/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "metrics/suggest.hpp"
#include "scenario/matrix.hpp"
#include "scenario/overrides.hpp"
#include "study/key_range.hpp"

namespace laglab {

namespace {

bool is_set(const Params& overrides, std::string_view key) {
  return std::any_of(overrides.begin(), overrides.end(),
                     [&](const auto& change) { return same_key(change.first, key); });
}

bool is_swept(std::span<const Axis> axes, std::string_view key) {
  return std::any_of(axes.begin(), axes.end(),
                     [&](const Axis& axis) { return same_key(axis.key, key); });
}

void refuse_conflicts(const PlanOptions& options) {
  for (std::size_t index = 0; index < options.axes.size(); ++index) {
    const std::string& key = options.axes[index].key;
    if (is_set(options.overrides, key) || is_swept(std::span(options.axes).first(index), key)) {
      throw InputError(fmt::format("{} is given by more than one --set or --vary; keep one", key));
    }
  }
  if (options.first_seed && is_set(options.overrides, "seed")) {
    throw InputError("--seed and --set seed= both give the seed; keep one");
  }
}

void refuse_ranges(const std::vector<Axis>& axes) {
  for (const Axis& axis : axes) {
    const std::string& text = axis.values.front();
    if (text.find("..") == std::string::npos || !read_range(axis.key, text)) continue;
    throw InputError(
        fmt::format("--vary {}={}: only limit and hunt take a range; list the values, as in A,B,C",
                    axis.key, text));
  }
}

std::vector<Axis> axes_for(const ScenarioSource& source, const PlanOptions& options) {
  std::vector<Axis> axes = matrix_of(source, options.overrides);
  std::erase_if(axes, [&](const Axis& axis) {
    return is_set(options.overrides, axis.key) || is_swept(options.axes, axis.key);
  });
  axes.insert(axes.end(), options.axes.begin(), options.axes.end());
  if (is_swept(axes, "seed")) {
    throw InputError(fmt::format("{}: seeds are not swept as a key; use --seeds N", source.file));
  }
  return axes;
}

/// Stops counting once it is past the limit.
std::size_t count_variants(const std::vector<Axis>& axes) {
  std::size_t count = 1;
  for (const Axis& axis : axes) count = std::min(count * axis.values.size(), most_runs + 1);
  return count;
}

/// Reading a long matrix again for each of its variants would take longer than running them.
ScenarioSource without_matrix(const ScenarioSource& source, const Params& overrides) {
  const bool is_edited = std::ranges::any_of(
      overrides, [](const auto& change) { return fold_name(change.first).starts_with("matrix"); });
  return is_edited ? source
                   : ScenarioSource{source.file, with_override(*source.root, "matrix", "{}")};
}

Scenario build_variant(const ScenarioSource& source, const PlanOptions& options,
                       const std::vector<Axis>& axes, std::size_t index) {
  Params params = options.overrides;
  params.resize(params.size() + axes.size());
  auto param = params.rbegin();
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    *param++ = {axis->key, axis->values[index % axis->values.size()]};
    index /= axis->values.size();
  }
  try {
    Scenario scenario = build_scenario(source, params);
    scenario.seed = options.first_seed.value_or(scenario.seed);
    check_seeds(scenario.seed, options.seeds);
    return scenario;
  } catch (const InputError& error) {
    if (axes.empty()) throw;
    throw InputError(fmt::format("{}: in the sweep, {}", source.file, error.what()));
  }
}

}  // namespace

void check_seeds(std::uint64_t first, std::uint64_t count) {
  if (count - 1 > UINT64_MAX - first) {
    throw InputError(fmt::format("the seeds would run past {}; start lower", UINT64_MAX));
  }
}

std::vector<Axis> swept_axes(const ScenarioSource& source, const PlanOptions& options) {
  refuse_conflicts(options);
  return axes_for(source, options);
}

Plan make_plan(const std::vector<ScenarioSource>& sources, const PlanOptions& options) {
  refuse_conflicts(options);
  refuse_ranges(options.axes);
  Plan plan{.seeds = options.seeds};
  std::string problems;
  // A bad --set would otherwise be reported once for each file.
  std::set<std::string> reported;
  for (const ScenarioSource& source : sources) {
    try {
      const std::vector<Axis> axes = axes_for(source, options);
      const std::size_t count = count_variants(axes);
      if (plan.variants.size() + count > most_runs / options.seeds) {
        throw InputError(
            fmt::format("a study has at most {} runs; use fewer seeds or values", most_runs));
      }
      const ScenarioSource base = without_matrix(source, options.overrides);
      for (std::size_t index = 0; index < count; ++index) {
        plan.variants.push_back(build_variant(base, options, axes, index));
      }
    } catch (const InputError& error) {
      if (!reported.insert(error.what()).second) continue;
      problems += fmt::format("{}{}", problems.empty() ? "" : "\n", error.what());
    }
  }
  if (!problems.empty()) throw InputError(problems);
  return plan;
}

}  // namespace laglab
