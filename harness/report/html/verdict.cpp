// Whether the study passed, and the gates and divergences that say why.
#include <algorithm>
#include <set>

#include "report/contrast_table.hpp"
#include "report/html/highlights.hpp"
#include "report/html/sections.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

struct GateRow {
  CheckVerdict verdict;
  std::size_t seeds = 0;
};

/// Failures first.
std::vector<GateRow> gate_rows(const Result& result) {
  std::vector<GateRow> rows;
  for (const VariantRuns runs : variants_of(result)) {
    for (CheckVerdict& each : check_verdicts(runs)) rows.push_back({std::move(each), runs.size()});
    // The last is of divergences, which have a section of their own.
    rows.pop_back();
  }
  std::stable_partition(rows.begin(), rows.end(),
                        [](const GateRow& row) { return row.verdict.failed_seeds > 0; });
  return rows;
}

std::size_t divergence_count(const Result& result) {
  std::size_t count = 0;
  for (const RunResult& run : result.runs) count += run.divergences.size();
  return count;
}

bool has_expected_failure(const RunResult& run) {
  return std::ranges::any_of(run.divergences, &Divergence::expected) ||
         std::ranges::any_of(run.gates, &GateResult::expected_to_fail);
}

/// The style and the words.
std::pair<const char*, const char*> verdict_of(const Result& result) {
  switch (standing_of(result)) {
    case Standing::failed: return {"bad", "Failed"};
    case Standing::partial: return {"unsure", "Partial"};
    case Standing::ungated: return {"unsure", result.runs.empty() ? "No runs" : "No gates"};
    case Standing::passed: break;
  }
  return {"good", "Passed"};
}

}  // namespace

std::string page_title(const Result& result) {
  std::set<std::string_view> names;
  for (const RunResult& run : result.runs) names.insert(run.scenario);
  return names.size() == 1 ? std::string(*names.begin()) : counted(names.size(), "scenario");
}

Markup verdict_banner(const Result& result) {
  Markup lines = markup("<p>{}; {}.</p>", run_counts(result.runs),
                        counted(divergence_count(result), "divergence"));
  if (std::ranges::any_of(result.runs, has_expected_failure))
    lines += markup("<p>Failures that a scenario expects do not fail its runs.</p>");
  if (result.baseline) lines += markup("<p>Baseline: {}.</p>", baseline_outcome(*result.baseline));
  for (const Contrast& contrast : shown_contrasts(result)) {
    lines += markup("<p>{}: <b>{}</b>.</p>", contrast_title(contrast), contrast_outcome(contrast));
  }
  if (result.partial) {
    lines += markup("<p>Partial: the study was interrupted, and only finished runs are here.</p>");
  }
  if (result.shard) {
    lines +=
        markup("<p>Shard {} of {}, from a study of {}: merge all with laglab report.</p>",
               result.shard->index, result.shard->count, counted(result.shard->study_runs, "run"));
  }
  const auto [style, words] = verdict_of(result);
  return markup("<div class='verdict {}'><strong>{}</strong><div>{}</div></div>\n", style, words,
                lines);
}

Markup gates_section(const Result& result) {
  const std::vector<GateRow> gates = gate_rows(result);
  const bool several = variants_of(result).size() > 1;
  const std::size_t shown = std::min(gates.size(), most_html_rows);
  const bool failures_only = gates.size() > open_html_rows && gates[0].verdict.failed_seeds > 0;
  Markup open;
  Markup folded;
  for (std::size_t i = 0; i < shown; ++i) {
    const auto& [gate, seeds] = gates[i];
    const bool passed = gate.failed_seeds == 0;
    (i < open_html_rows && !(passed && failures_only) ? open : folded) += markup(
        "<tr><td class=tag>{}<td class='text variant'><code>{}</code><small>{}</small>"
        "<td class=text>{}<td>{}<td>{} of {}\n",
        pass_badge(passed), metric_name(gate.name), several ? variant_label(*gate.worst) : "",
        gate.finding, gate.worst->seed, gate.failed_seeds, seeds);
  }
  const Markup head{"<th><th class=text>gate<th class=text>worst value<th>at seed<th>seeds failed"};
  Markup content = html_table(head, open);
  content += html_fold(markup("More gates"), html_table(head, folded));
  content += left_out_note(shown, gates.size(), "gates, failures first");
  return html_section("Gates", content);
}

Markup divergences_section(const Result& result) {
  Markup rows;
  std::size_t shown = 0;
  std::size_t missing = 0;
  for (const RunResult& run : result.runs) {
    for (const Divergence& found : run.divergences) {
      if (shown == most_html_rows) break;
      ++shown;
      rows += markup(
          "<tr><td class=text>{}<small>{}</small><td class=text>{}<td>{}<td>{}"
          "<td>{}<td>{}\n",
          found.expected ? markup("<b>{}</b>, as expected", found.name)
                         : markup("<b class=bad>{}</b>", found.name),
          found.message, variant_label(run), run.seed, found.tick, found.client, found.field);
    }
    for (const std::string& name : run.missing_divergences) {
      if (++missing > most_html_rows) break;
      rows += markup(
          "<tr><td class=text><b class=bad>{}</b><small>expected, but did not happen</small>"
          "<td class=text>{}<td>{}<td><td><td>\n",
          name, variant_label(run), run.seed);
    }
  }
  Markup content = html_table(
      {"<th class=text>check<th class=text>scenario<th>seed<th>tick<th>client<th>field"}, rows);
  content += left_out_note(shown, divergence_count(result), "divergences");
  return html_section("Divergences", content);
}

}  // namespace laglab
