#include "report/study_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/gate.hpp"
#include "metrics/variants.hpp"
#include "report/client_table.hpp"
#include "report/findings_summary.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

/// The first few failures of a kind say it all.
constexpr std::size_t most_failures = 10;
/// A sweep is read down its rows, so it may run over a screen.
constexpr std::size_t most_variant_rows = 64;

MetricValues mean_of(VariantRuns runs) {
  MetricValues mean = runs.front().metrics;
  for (std::size_t index = 0; index < mean.values.size(); ++index) {
    double sum = 0;
    double count = 0;
    for (const RunResult& run : runs) {
      const double value = run.metrics.names == mean.names ? run.metrics.values[index]
                                                           : run.metrics[(*mean.names)[index]];
      if (std::isnan(value)) continue;
      sum += value;
      ++count;
    }
    mean.values[index] = count == 0 ? no_samples : sum / count;
  }
  return mean;
}

/// The worst run if any failed; otherwise a run whose gates hold the nearest misses of them all.
RunResult telling_run(VariantRuns runs) {
  RunResult told = worst_run(runs);
  for (std::size_t index = 0; told.passed && index < told.gates.size(); ++index) {
    GateResult& nearest = told.gates[index];
    const double limit = parse_gate(nearest.check).limit;
    for (const RunResult& run : runs) {
      if (index >= run.gates.size() || run.gates[index].check != nearest.check) continue;
      const GateResult& gate = run.gates[index];
      if (std::abs(gate.value - limit) < std::abs(nearest.value - limit)) nearest = gate;
    }
  }
  return told;
}

std::string failure_of(VariantRuns runs, const SummaryStyle& style) {
  const RunResult& worst = worst_run(runs);
  const std::string seeds = runs.size() == 1
                                ? fmt::format(", seed {}", worst.seed)
                                : fmt::format(": {} of {} seeds failed, and the worst is seed {}",
                                              failed_runs(runs), runs.size(), worst.seed);
  return heading(variant_label(worst) + seeds, style) + run_verdict(worst, style);
}

std::string failures_of(std::span<const VariantRuns> variants, const SummaryStyle& style) {
  std::string text;
  std::size_t failed = 0;
  for (const VariantRuns runs : variants) {
    if (failed_runs(runs) == 0 || ++failed > most_failures) continue;
    text += (failed > 1 ? "\n" : "") + failure_of(runs, style);
  }
  if (failed > most_failures) {
    text += fmt::format("\n{} more variants failed; --json has them all\n", failed - most_failures);
  }
  return text;
}

std::string seeds_summary(VariantRuns runs, const SummaryStyle& style) {
  RunResult table{.metrics = mean_of(runs)};
  for (const RunResult& run : runs)
    table.clients.push_back({std::to_string(run.seed), run.metrics});
  const RunResult told = telling_run(runs);
  return heading(fmt::format("{}: the room over {} seeds", variant_label(told), runs.size()),
                 style) +
         "\n" + client_table(table, {.row = "seed", .total = "mean"}) + "\n" +
         (told.passed ? run_verdict(told, style) : failure_of(runs, style));
}

std::string sweep_summary(std::span<const VariantRuns> variants, const SummaryStyle& style) {
  const RunResult& first = variants.front().front();
  const VariantRuns all(&first, &variants.back().back() + 1);
  const auto is_fixed = [&](const Params::value_type& param) {
    return std::all_of(variants.begin(), variants.end(), [&](VariantRuns runs) {
      return std::count(runs[0].params.begin(), runs[0].params.end(), param) > 0;
    });
  };
  RunResult common{.scenario = first.scenario, .source = first.source};
  std::string keys;
  for (const auto& param : first.params) {
    if (is_fixed(param)) {
      common.params.push_back(param);
    } else {
      keys += (keys.empty() ? "" : ", ") + param.first;
    }
  }
  RunResult table{.metrics = mean_of(all)};
  for (const VariantRuns runs : variants) {
    std::string values;
    for (const auto& param : runs[0].params) {
      if (std::count(common.params.begin(), common.params.end(), param) > 0) continue;
      values += (values.empty() ? "" : ", ") + param.second;
    }
    table.clients.push_back({(failed_runs(runs) > 0 ? "! " : "") + values, mean_of(runs)});
  }
  const RunResult told = telling_run(all);
  const std::size_t seeds = variants.front().size();
  return heading(fmt::format("{}: the room by {}{}", variant_label(common), keys,
                             seeds > 1 ? fmt::format(", as the mean of {} seeds", seeds) : ""),
                 style) +
         "\n" + client_table(table, {"variant", "mean", most_variant_rows}) + "\n" +
         (told.passed ? run_verdict(told, style)
                      : "! marks a failure.\n\n" + failures_of(variants, style));
}

/// It has no metrics to put in a table.
std::string synctest_summary(std::span<const VariantRuns> variants, const SummaryStyle& style) {
  std::string text;
  for (const VariantRuns runs : variants) {
    const RunResult& first = runs.front();
    const std::string seeds =
        runs.size() == 1 ? fmt::format("seed {}", first.seed) : counted(runs.size(), "seed");
    if (!text.empty()) text += '\n';
    text += failed_runs(runs) > 0
                ? failure_of(runs, style)
                : heading(variant_label(first) + ", " + seeds, style) + run_verdict(first, style);
  }
  return text;
}

std::string scenario_summary(std::span<const VariantRuns> variants, const SummaryStyle& style) {
  if (variants[0][0].synctest_depth > 0) return synctest_summary(variants, style);
  if (variants.size() > 1) return sweep_summary(variants, style);
  return variants[0].size() > 1 ? seeds_summary(variants[0], style)
                                : run_summary(variants[0][0], style);
}

std::string partial_note(const Result& result) {
  if (!result.partial) return "";
  return fmt::format("partial: the study was interrupted after {}\n",
                     counted(result.runs.size(), "run"));
}

std::string comparison_summary(const Result& result, const SummaryStyle& style) {
  std::string text;
  for (const Contrast& contrast : result.contrasts)
    text += contrast_summary(contrast, style) + "\n";
  const std::string failures = failures_of(variants_of(result), style);
  return text + (failures.empty() ? "" : failures + "\n") + tally(result, style);
}

std::string runs_summary(const Result& result, const SummaryStyle& style) {
  const std::vector<VariantRuns> variants = variants_of(result);
  std::string text;
  for (const Sweep sweep : sweeps_of(variants))
    text += scenario_summary(sweep, style) + (result.runs.size() > 1 ? "\n" : "");
  if (result.runs.size() != 1) text += tally(result, style);
  return text;
}

}  // namespace

std::string study_summary(const Result& result, const SummaryStyle& style) {
  std::string text =
      result.contrasts.empty() ? runs_summary(result, style) : comparison_summary(result, style);
  if (result.baseline) text += "\n" + baseline_summary(*result.baseline, style);
  if (!result.limits.empty()) text += "\n" + limit_lines(result.limits);
  return text + partial_note(result);
}

std::string study_failures(const Result& result, const SummaryStyle& style) {
  std::string text = failures_of(variants_of(result), style);
  if (result.baseline && (!result.baseline->passed || !result.baseline->mismatches.empty())) {
    text += baseline_summary(*result.baseline, style);
  }
  return text + partial_note(result);
}

}  // namespace laglab
