// Limits that were found, regressions against a baseline, and comparisons of one side with another.
#include <algorithm>

#include "report/contrast_table.hpp"
#include "report/html/highlights.hpp"
#include "report/html/plot.hpp"
#include "report/html/sections.hpp"

namespace laglab {

namespace {

const char* shift_style(Shift shift) {
  switch (shift) {
    case Shift::better: return "good";
    case Shift::worse: return "bad";
    case Shift::changed: return "unsure";
    default: return "";
  }
}

/// The verdict moves to the front, where a narrow screen shows it.
Markup shift_row(const MetricShift& shift) {
  const ContrastCells cells = contrast_cells(shift);
  Markup row =
      markup("<tr><td class=tag><b class='badge {}'>{}</b><td class=text>{}",
             shift_style(shift.shift), cells[contrast_verdict_column], metric_name(shift.metric));
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (i != contrast_verdict_column) row += markup("<td>{}", cells[i]);
  }
  return row;
}

Markup shift_table(const Markup& rows) {
  Markup head = markup("<th><th class=text>{}", contrast_headings[0]);
  for (std::size_t i = 1; i < contrast_headings.size(); ++i) {
    if (i != contrast_verdict_column) head += markup("<th>{}", contrast_headings[i]);
  }
  return html_table(head, rows);
}

Markup contrast_block(const Contrast& contrast) {
  // About a screen. Of a longer list only the differences stay in sight.
  constexpr std::size_t open_rows = 20;
  Markup open;
  Markup folded;
  for (const MetricShift& shift : contrast.metrics) {
    const bool differs = shift.shift != Shift::unclear && shift.shift != Shift::identical;
    (differs || contrast.metrics.size() <= open_rows ? open : folded) += shift_row(shift);
  }
  Markup content = shift_table(open);
  content += html_fold(markup("Metrics with no difference shown"), shift_table(folded));
  for (const std::string& note : contrast_notes(contrast)) {
    content += markup("<p class=unsure>{}</p>\n", note);
  }
  return html_block(contrast_title(contrast), content);
}

/// Each side's first run with detail, so that all met the same network.
std::vector<const RunResult*> overlaid_runs(const Result& result, std::span<const Contrast> shown) {
  std::vector<const RunResult*> overlaid;
  for (const VariantRuns runs : variants_of(result)) {
    const std::string label = variant_label(runs.front());
    const bool is_side = std::any_of(shown.begin(), shown.end(), [&](const Contrast& contrast) {
      return contrast.base == label || contrast.other == label;
    });
    const auto run = std::find_if(runs.begin(), runs.end(),
                                  [](const RunResult& each) { return each.detail != nullptr; });
    if (is_side && run != runs.end() && overlaid.size() < plot_colours) overlaid.push_back(&*run);
  }
  return overlaid;
}

}  // namespace

std::span<const Contrast> shown_contrasts(const Result& result) {
  // The base takes one colour.
  return {result.contrasts.data(), std::min(result.contrasts.size(), plot_colours - 1)};
}

Markup limits_section(const Result& result) {
  Markup content;
  std::size_t lines = 0;
  for (const FoundLimit& limit : result.limits) {
    for (const std::string& line : limit.conclusion) {
      if (++lines <= most_html_rows) content += markup("<p>{}</p>\n", line);
    }
  }
  content += left_out_note(most_html_rows, lines, "lines");
  return html_section("Limits", content);
}

Markup baseline_section(const Result& result) {
  if (!result.baseline) return {};
  const BaselineVerdict& baseline = *result.baseline;
  Markup content = markup("<p>{} {}</p>", pass_badge(baseline.passed), baseline_outcome(baseline));
  for (std::size_t i = 0; i < std::min(baseline.mismatches.size(), most_html_rows); ++i) {
    content += markup("<p class=unsure>{}</p>\n", baseline.mismatches[i]);
  }
  content += left_out_note(most_html_rows, baseline.mismatches.size(), "mismatches");
  Markup open;
  Markup folded;
  for (std::size_t i = 0; i < std::min(baseline.regressions.size(), most_html_rows); ++i) {
    const Regression& found = baseline.regressions[i];
    (i < open_html_rows ? open : folded) +=
        markup("<tr><td class=text><b class=bad>{}</b><small>{}</small><td>{}<td>{}<td>{}\n",
               metric_name(found.metric), found.variant, regression_figures(found),
               found.client.empty() ? "room" : found.client, found.seed);
  }
  const Markup head{"<th class=text>metric<th>value<th>client<th>seed"};
  content += html_table(head, open);
  content += html_fold(markup("More regressions"), html_table(head, folded));
  content += left_out_note(most_html_rows, baseline.regressions.size(), "regressions");
  return html_section("Baseline", content);
}

Markup contrasts_section(const Result& result) {
  if (result.contrasts.empty()) return {};
  const std::span<const Contrast> shown = shown_contrasts(result);
  Markup content = html_note(
      "The room's means, paired by seed. p is corrected for the number of metrics, and ~ means "
      "that no difference is shown.");
  for (const Contrast& contrast : shown) content += contrast_block(contrast);
  content += left_out_note(shown.size(), result.contrasts.size(), "comparisons");
  content += overlay_plots(overlaid_runs(result, shown));
  return html_section("Comparison", content);
}

}  // namespace laglab
