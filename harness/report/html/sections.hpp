// The parts of the page. Each is of bounded size, and empty when it has nothing to show.
#pragma once

#include "metrics/variants.hpp"
#include "report/html/markup.hpp"

namespace laglab {

/// What a table lists before it refers to the JSON; about two screens.
inline constexpr std::size_t most_html_rows = 60;
/// What a list of findings shows before it folds, so that it does not push the plots out of sight.
inline constexpr std::size_t open_html_rows = 10;

// verdict.cpp
std::string page_title(const Result& result);
Markup verdict_banner(const Result& result);
Markup gates_section(const Result& result);
Markup divergences_section(const Result& result);

// findings.cpp
std::span<const Contrast> shown_contrasts(const Result& result);
Markup limits_section(const Result& result);
Markup baseline_section(const Result& result);
Markup contrasts_section(const Result& result);

// tables.cpp
Markup metric_tiles(VariantRuns runs);
Markup variants_section(const Result& result);
Markup clients_table(const RunResult& run);
Markup breakdown_bars(const RunResult& run);
Markup all_metrics_table(VariantRuns runs);

// run_plots.cpp
/// `run` has detail.
Markup run_plots(const RunResult& run, std::size_t most_clients);
/// The room's plots of runs that have detail, on shared axes.
Markup overlay_plots(const std::vector<const RunResult*>& runs);

// sweeps.cpp
Markup sweeps_section(const Result& result);

}  // namespace laglab
