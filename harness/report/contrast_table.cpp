#include "report/contrast_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/registry.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

std::string with_sign(double value, Unit unit) {
  return (value > 0 ? "+" : "") + format_quantity(value, unit);
}

/// A unit that both ends share is written once.
std::string interval_text(const MetricShift& shift, Unit unit) {
  std::string low = with_sign(shift.low, unit);
  const std::string high = with_sign(shift.high, unit);
  const std::size_t space = low.find(' ');
  if (space != std::string::npos && high.ends_with(low.substr(space))) low.resize(space);
  return low + " to " + high;
}

std::string verdict_word(Shift shift) {
  switch (shift) {
    case Shift::identical: return "identical";
    case Shift::better: return "better";
    case Shift::worse: return "worse";
    case Shift::changed: return "changed";
    default: return "~";
  }
}

std::string p_text(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

}  // namespace

ContrastCells contrast_cells(const MetricShift& shift) {
  const Unit unit = unit_of_metric(shift.metric);
  const bool tested = shift.shift != Shift::identical && !std::isnan(shift.p);
  const bool bounded = tested && std::isfinite(shift.low) && std::isfinite(shift.high);
  return {shift.metric,
          format_quantity(shift.base, unit),
          format_quantity(shift.value, unit),
          with_sign(shift.change, unit),
          bounded ? interval_text(shift, unit) : "-",
          tested ? p_text(shift.p) : "-",
          verdict_word(shift.shift),
          tested ? std::to_string(shift.worst_seed) : "-"};
}

std::string contrast_title(const Contrast& contrast) {
  return fmt::format("{} against {}, {}", contrast.other, contrast.base,
                     counted(contrast.seeds, "seed"));
}

std::string contrast_outcome(const Contrast& contrast) {
  std::string text;
  for (const Shift kind :
       {Shift::better, Shift::worse, Shift::changed, Shift::unclear, Shift::identical}) {
    const auto count = std::count_if(contrast.metrics.begin(), contrast.metrics.end(),
                                     [&](const MetricShift& each) { return each.shift == kind; });
    if (count == 0) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count,
                        kind == Shift::unclear ? "with no difference shown" : verdict_word(kind));
  }
  return text.empty() ? "no metric has samples" : text;
}

std::vector<std::string> contrast_notes(const Contrast& contrast) {
  std::vector<std::string> notes;
  if (contrast.seeds < contrast.seeds_needed) {
    notes.push_back(
        fmt::format("Too few seeds: {} cannot show a difference; at least {} are needed.",
                    contrast.seeds, contrast.seeds_needed));
  }
  for (const MetricShift& shift : contrast.metrics) {
    if (shift.one_sided == 0) continue;
    notes.push_back(fmt::format("{} has samples on one side only at {}, which the test leaves out.",
                                shift.metric, counted(shift.one_sided, "seed")));
  }
  return notes;
}

std::string regression_figures(const Regression& regression) {
  const Unit unit = unit_of_metric(regression.metric);
  if (std::isnan(regression.value)) {
    return "no samples, was " + format_quantity(regression.baseline, unit);
  }
  // Rounding must not make a regression look like a tie.
  const bool close =
      format_quantity(regression.value, unit) == format_quantity(regression.allowed, unit);
  const auto show = close ? spell_quantity : format_quantity;
  return fmt::format("{}, was {}, allowed {}", show(regression.value, unit),
                     show(regression.baseline, unit), show(regression.allowed, unit));
}

std::string baseline_outcome(const BaselineVerdict& verdict) {
  if (verdict.runs_compared == 0) return "no run could be compared with " + verdict.file;
  const std::size_t count = verdict.regressions.size();
  return fmt::format("{} in {} against {}",
                     count == 0 ? "no regression" : counted(count, "regression"),
                     counted(verdict.runs_compared, "run"), verdict.file);
}

}  // namespace laglab
