#include "report/findings_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "metrics/registry.hpp"
#include "report/contrast_table.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

/// One cause moves many metrics at once, and the first few of a variant say what it was.
constexpr std::size_t most_metrics = 8;
constexpr std::size_t most_variants = 10;

using ContrastWidths = std::array<std::size_t, contrast_headings.size()>;

std::string paragraph(std::string_view text) {
  return wrapped(printable(text), 0, terminal_columns) + '\n';
}

std::string contrast_row(const ContrastCells& cells, const ContrastWidths& widths, Shift shift,
                         const SummaryStyle& style) {
  std::string row = fmt::format("{:<{}}", cells[0], widths[0]);
  for (std::size_t i = 1; i < cells.size(); ++i) {
    std::string cell = fmt::format("  {:>{}}", cells[i], widths[i]);
    if (i == contrast_verdict_column && (shift == Shift::better || shift == Shift::worse)) {
      cell = inked(cell, shift == Shift::better ? Ink::green : Ink::red, style);
    }
    row += cell;
  }
  return row + '\n';
}

std::string contrast_rows(const Contrast& contrast, const SummaryStyle& style) {
  std::vector<ContrastCells> rows(1);
  std::ranges::copy(contrast_headings, rows[0].begin());
  // The last heading is far wider than its cells, so it takes two lines.
  const std::size_t space = rows[0].back().find(' ');
  const std::string above = rows[0].back().substr(0, space);
  rows[0].back().erase(0, space + 1);
  for (const MetricShift& shift : contrast.metrics) rows.push_back(contrast_cells(shift));
  ContrastWidths widths{};
  widths.back() = above.size();
  for (ContrastCells& cells : rows) {
    cells[0] = printable(cells[0]);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(cells[i]));
    }
  }
  std::string text = contrast_row(rows[0], widths, Shift::unclear, style);
  text = fmt::format("{0:>{2}}\n{1}{3:-<{2}}\n", above, text, text.size() - 1, "");
  for (std::size_t i = 1; i < rows.size(); ++i) {
    text += contrast_row(rows[i], widths, contrast.metrics[i - 1].shift, style);
  }
  return text;
}

/// One metric's regressions in one variant.
struct RegressedMetric {
  const Regression* worst = nullptr;
  std::set<std::uint64_t> seeds;
};

double excess(const Regression& regression) {
  return std::isnan(regression.value) ? HUGE_VAL : std::abs(regression.value - regression.allowed);
}

/// The headline metrics come first.
std::vector<RegressedMetric> by_metric(const std::vector<const Regression*>& regressions) {
  std::vector<RegressedMetric> metrics;
  std::map<std::string_view, std::size_t> places;
  for (const Regression* regression : regressions) {
    const auto [place, is_new] = places.emplace(regression->metric, metrics.size());
    if (is_new) metrics.push_back({regression});
    RegressedMetric& metric = metrics[place->second];
    metric.seeds.insert(regression->seed);
    if (excess(*regression) > excess(*metric.worst)) metric.worst = regression;
  }
  std::ranges::stable_partition(metrics, [](const RegressedMetric& each) {
    const Metric* metric = find_metric(each.worst->metric);
    return metric != nullptr && metric->headline;
  });
  return metrics;
}

std::string regression_lines(const std::vector<const Regression*>& regressions,
                             const SummaryStyle& style) {
  const std::vector<RegressedMetric> metrics = by_metric(regressions);
  std::string text = heading(regressions.front()->variant + ": worse than the baseline", style);
  for (std::size_t i = 0; i < std::min(metrics.size(), most_metrics); ++i) {
    const Regression& worst = *metrics[i].worst;
    const std::size_t seeds = metrics[i].seeds.size();
    text +=
        marked_line(false,
                    fmt::format("{}: {} (seed {}{}{})", worst.metric, regression_figures(worst),
                                worst.seed, worst.client.empty() ? "" : ", client " + worst.client,
                                seeds > 1 ? fmt::format(", worst of {} seeds", seeds) : ""),
                    style);
  }
  if (metrics.size() > most_metrics) {
    text += detail_line(fmt::format("and {}; --json has them all",
                                    counted(metrics.size() - most_metrics, "more metric")));
  }
  return text + '\n';
}

}  // namespace

std::string contrast_summary(const Contrast& contrast, const SummaryStyle& style) {
  std::string text =
      heading(contrast_title(contrast), style) + '\n' + contrast_rows(contrast, style) + '\n';
  for (const std::string& note : contrast_notes(contrast)) text += paragraph(note);
  return text + paragraph(contrast_outcome(contrast));
}

std::string baseline_summary(const BaselineVerdict& verdict, const SummaryStyle& style) {
  std::vector<std::vector<const Regression*>> variants;
  for (const Regression& regression : verdict.regressions) {
    if (variants.empty() || variants.back().front()->variant != regression.variant) {
      variants.emplace_back();
    }
    variants.back().push_back(&regression);
  }
  std::string text;
  for (std::size_t i = 0; i < std::min(variants.size(), most_variants); ++i) {
    text += regression_lines(variants[i], style);
  }
  if (variants.size() > most_variants) {
    text += fmt::format("{} regressed; --json has them all\n\n",
                        counted(variants.size() - most_variants, "more variant"));
  }
  for (const std::string& mismatch : verdict.mismatches) {
    text += note_line(mismatch, style);
  }
  return text + marked_line(verdict.passed, baseline_outcome(verdict), style);
}

std::string limit_lines(const std::vector<FoundLimit>& limits) {
  std::string text;
  for (const FoundLimit& limit : limits) {
    for (const std::string& line : limit.conclusion) text += printable(line) + '\n';
  }
  return text;
}

}  // namespace laglab
