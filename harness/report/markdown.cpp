#include "report/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/registry.hpp"
#include "report/contrast_table.hpp"
#include "report/markdown_text.hpp"
#include "report/metric_groups.hpp"
#include "report/proxy_table.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

// Bytes for each part, so that none crowds out the rest. They add up to 62,000, which leaves room
// in a comment for the headings and for a workflow's own lines.
constexpr std::size_t failure_bytes = 12'000;
constexpr std::size_t expected_bytes = 2'000;
constexpr std::size_t regression_bytes = 6'000;
constexpr std::size_t mismatch_bytes = 3'000;
constexpr std::size_t contrast_bytes = 15'000;
constexpr std::size_t variant_bytes = 7'000;
constexpr std::size_t group_bytes = 3'000;
constexpr std::size_t advice_bytes = 2'000;
constexpr std::size_t note_bytes = 2'000;
constexpr std::size_t limit_bytes = 2'000;
constexpr std::size_t custom_bytes = 2'000;
constexpr std::size_t gate_bytes = 6'000;

struct MeanColumn {
  std::string_view heading;
  std::string_view metric;
};

// As many as fit the width of a comment.
constexpr std::array<MeanColumn, 7> mean_columns{{{"error p99", "prediction.error.p99"},
                                                  {"corrections", "corrections.count"},
                                                  {"inputs missed", "inputs.missed"},
                                                  {"up", "bandwidth.up.wire"},
                                                  {"down", "bandwidth.down.wire"},
                                                  {"gap p99", "snapshots.gap.p99"},
                                                  {"RTT", "rtt.mean"}}};

using Cells = std::vector<std::string>;

std::string_view verdict_word(const Result& result) {
  switch (standing_of(result)) {
    case Standing::failed: return result.partial ? "FAILED, and interrupted" : "FAILED";
    case Standing::partial: return "interrupted";
    case Standing::ungated: return "no gates";
    case Standing::passed: break;
  }
  return "passed";
}

std::string opening(const Result& result) {
  std::string text =
      fmt::format("## laglab: {}\n\n{}.", verdict_word(result), run_counts(result.runs));
  if (result.partial) text += " These are only the runs that had finished.";
  if (result.shard) {
    text += fmt::format(" This is shard {} of {}.", result.shard->index, result.shard->count);
  }
  if (result.baseline) text += " Baseline: " + code_span(baseline_outcome(*result.baseline)) + '.';
  return text + '\n';
}

std::string limits_found(const std::vector<FoundLimit>& limits) {
  BoundedList list(limit_bytes);
  for (const FoundLimit& limit : limits) {
    for (const std::string& line : limit.conclusion) list.add("- " + code_span(line) + '\n');
  }
  return list.under("\n### Limits\n\n", "line");
}

std::string failures(const std::vector<VariantRuns>& variants) {
  BoundedList list(failure_bytes);
  for (const VariantRuns runs : variants) {
    for (CheckVerdict& verdict : check_verdicts(runs)) {
      if (verdict.failed_seeds == 0) continue;
      verdict.finding = code_span(verdict.finding);
      // The command is one line that starts with a word, so nothing in it can close the fence.
      const std::string command =
          fmt::format("  ```sh\n  {}\n  ```\n", reproduce_command(*verdict.worst, "laglab"));
      list.add(fmt::format("- {}: {} {}\n{}", code_span(variant_label(runs.front())),
                           code_span(verdict.name), failure_text(verdict, runs.size()),
                           verdict.worst->live ? "" : command));
    }
  }
  return list.under("\n### Failures\n\n", "failure");
}

std::string expected_failures(const std::vector<VariantRuns>& variants) {
  BoundedList list(expected_bytes);
  for (const VariantRuns runs : variants) {
    for (const CheckVerdict& verdict : check_verdicts(runs)) {
      if (!verdict.expects_failure || verdict.failed_seeds > 0) continue;
      list.add(fmt::format("- {}: {} {}\n", code_span(variant_label(runs.front())),
                           code_span(verdict.name), code_span(verdict.finding)));
    }
  }
  return list.under("\n### Expected failures\n\n", "expected failure");
}

std::string regressions(const BaselineVerdict& baseline) {
  BoundedList rows(regression_bytes);
  for (const Regression& found : baseline.regressions) {
    rows.add(table_row(Cells{code_span(found.variant), std::to_string(found.seed),
                             found.client.empty() ? "room" : code_span(found.client),
                             code_span(found.metric), regression_figures(found)}));
  }
  BoundedList notes(mismatch_bytes);
  for (const std::string& mismatch : baseline.mismatches) {
    notes.add("- " + code_span(mismatch) + '\n');
  }
  const Cells headings{"variant", "seed", "client", "metric", "measured"};
  return rows.under("\n### Regressions\n\n" + table_head(headings, headings.size()), "regression") +
         notes.under("\n### Where the baseline does not match\n\n", "note");
}

std::string contrast_row(const MetricShift& shift) {
  ContrastCells cells = contrast_cells(shift);
  cells[0] = code_span(cells[0]);
  std::string& verdict = cells[contrast_verdict_column];
  if (shift.shift == Shift::worse || shift.shift == Shift::better) verdict = "**" + verdict + "**";
  return table_row(cells);
}

std::string contrasts(const std::vector<Contrast>& all) {
  const Cells headings(contrast_headings.begin(), contrast_headings.end());
  BoundedList list(contrast_bytes);
  for (const Contrast& contrast : all) {
    // Half, so that a comparison of very many metrics still fits with its title and notes.
    BoundedList rows(contrast_bytes / 2);
    for (const MetricShift& shift : contrast.metrics) rows.add(contrast_row(shift));
    std::string text = fmt::format("\n{}: {}.\n{}", code_span(contrast_title(contrast)),
                                   contrast_outcome(contrast),
                                   rows.under('\n' + table_head(headings, 1), "metric"));
    for (const std::string& note : contrast_notes(contrast))
      text += "\n- " + code_span(note) + '\n';
    list.add(text);
  }
  return list.under("\n### Comparison\n", "comparison");
}

/// Over the seeds that have samples.
std::string mean_cell(VariantRuns runs, std::string_view metric) {
  double sum = 0;
  double count = 0;
  for (const RunResult& run : runs) {
    const double value = run.metrics[metric];
    if (std::isnan(value)) continue;
    sum += value;
    ++count;
  }
  return format_quantity(count > 0 ? sum / count : no_samples, find_metric(metric)->unit);
}

std::string outcome_cell(std::size_t failed, std::size_t seeds) {
  return failed == 0 ? "passed" : fmt::format("**failed** {}/{}", failed, seeds);
}

std::string variant_table(const std::vector<VariantRuns>& variants) {
  BoundedList rows(variant_bytes);
  for (const VariantRuns runs : variants) {
    Cells cells{code_span(variant_label(runs.front())),
                ungated_runs(runs) == runs.size() ? "no gates"
                                                  : outcome_cell(failed_runs(runs), runs.size()),
                std::to_string(runs.size())};
    for (const MeanColumn& column : mean_columns) cells.push_back(mean_cell(runs, column.metric));
    rows.add(table_row(cells));
  }
  Cells headings{"variant", "verdict", "seeds"};
  for (const MeanColumn& column : mean_columns) headings.emplace_back(column.heading);
  return rows.under(
      "\n### Metrics\n\nThe room's values, as means over the seeds.\n\n" + table_head(headings, 2),
      "variant");
}

std::string group_table(const MetricGroup& group, const std::vector<VariantRuns>& variants) {
  BoundedList rows(group_bytes / metric_groups().size());
  for (const VariantRuns runs : variants) {
    if (!group.is_notable(runs)) continue;
    Cells cells{code_span(variant_label(runs.front()))};
    for (const LabelledMetric& figure : group.figures)
      cells.push_back(mean_cell(runs, figure.metric));
    rows.add(table_row(cells));
  }
  Cells headings{std::string(group.title)};
  for (const LabelledMetric& figure : group.figures) headings.emplace_back(figure.label);
  return rows.under('\n' + table_head(headings, 1), "variant");
}

std::string custom_table(const std::vector<VariantRuns>& variants) {
  BoundedList rows(custom_bytes);
  for (const VariantRuns runs : variants) {
    for (const Metric* metric : custom_headlines(runs)) {
      rows.add(table_row(Cells{code_span(variant_label(runs.front())), code_span(metric->name),
                               mean_cell(runs, metric->name)}));
    }
  }
  return rows.under('\n' + table_head(Cells{"variant", "own metric", "value"}, 2), "metric");
}

/// For the worst seed of each variant that failed.
std::string remedies(const std::vector<VariantRuns>& variants) {
  BoundedList list(advice_bytes);
  for (const VariantRuns runs : variants) {
    const RunResult& worst = worst_run(runs);
    if (worst.passed) continue;
    for (const std::string& advice : worst.advice)
      list.add(fmt::format("- {}: {}\n", code_span(variant_label(worst)), code_span(advice)));
  }
  return list.under("\n### Likely causes\n\n", "cause");
}

std::string live_notes(const std::vector<VariantRuns>& variants) {
  BoundedList list(note_bytes);
  for (const VariantRuns runs : variants) {
    for (const std::string& note : run_notes(runs.front()))
      list.add(fmt::format("- {}: {}\n", code_span(variant_label(runs.front())), code_span(note)));
  }
  return list.under("\n### Notes\n\n", "note");
}

std::string proxy_tables(const Result& result) {
  BoundedList tables(variant_bytes);
  for (const RunResult& run : result.runs) {
    if (!is_proxy_run(run)) continue;
    const std::vector<Cells> rows = condition_rows(run);
    std::string text = '\n' + code_span(variant_label(run)) + "\n\n" + table_head(rows.front(), 1);
    for (std::size_t i = 1; i < rows.size(); ++i) text += table_row(rows[i]);
    text += '\n';
    for (const std::string& line : proxy_errors(run)) text += "- " + line + '\n';
    tables.add(text);
  }
  return tables.under("\n### Asked and measured\n", "run");
}

std::string gate_table(const std::vector<VariantRuns>& variants) {
  BoundedList rows(gate_bytes);
  for (const VariantRuns runs : variants) {
    std::vector<CheckVerdict> gates = check_verdicts(runs);
    gates.pop_back();
    for (const CheckVerdict& gate : gates) {
      rows.add(table_row(Cells{code_span(variant_label(runs.front())), code_span(gate.name),
                               outcome_cell(gate.failed_seeds, runs.size()),
                               code_span(gate.finding), std::to_string(gate.worst->seed)}));
    }
  }
  const std::string table =
      rows.under("\n<details><summary>Every gate</summary>\n\n" +
                     table_head(Cells{"variant", "gate", "verdict", "worst", "seed"}, 4),
                 "gate");
  return table.empty() ? "" : table + "\n</details>\n";
}

}  // namespace

void write_markdown(const Result& result, const Sink& sink) {
  const std::vector<VariantRuns> variants = variants_of(result);
  sink(opening(result));
  sink(limits_found(result.limits));
  sink(failures(variants));
  sink(remedies(variants));
  sink(live_notes(variants));
  sink(expected_failures(variants));
  if (result.baseline) sink(regressions(*result.baseline));
  sink(contrasts(result.contrasts));
  const bool all_proxies = !result.runs.empty() && std::ranges::all_of(result.runs, is_proxy_run);
  sink(all_proxies ? proxy_tables(result) : variant_table(variants));
  for (const MetricGroup& group : metric_groups()) sink(group_table(group, variants));
  sink(custom_table(variants));
  sink(gate_table(variants));
}

}  // namespace laglab
