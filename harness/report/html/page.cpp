#include "report/html/page.hpp"

#include <algorithm>

#include "report/html/highlights.hpp"
#include "report/html/sections.hpp"
#include "report/proxy_table.hpp"
#include "report/summary.hpp"
#include "report/text.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

constexpr std::string_view style_sheet =
#include <page.css.inc>
    ;

// A variant's plots take up to about 60 kB and a client's 30 kB, so the page stays under 2 MB.
constexpr std::size_t most_variants = 10;
constexpr std::size_t most_plotted_clients = 16;

/// The worst of those with detail or, if none has any, of all.
const RunResult& drawn_run(VariantRuns runs) {
  return *std::min_element(runs.begin(), runs.end(), [](const RunResult& a, const RunResult& b) {
    return !a.detail == !b.detail ? is_worse(a, b) : !b.detail;
  });
}

Markup conditions_table(const RunResult& run) {
  const std::vector<std::vector<std::string>> rows = condition_rows(run);
  Markup head;
  Markup body;
  for (const auto& row : rows) {
    const bool is_head = &row == &rows.front();
    Markup cells;
    for (const std::string& cell : row) {
      cells += markup("<{}{}>{}", is_head ? "th" : "td", cells.empty() ? " class=text" : "", cell);
    }
    is_head ? head += cells : body += markup("<tr>{}\n", cells);
  }
  Markup content = html_table(head, body);
  for (const std::string& line : proxy_errors(run)) content += html_note(line);
  return content;
}

Markup variant_details(VariantRuns runs, std::size_t most_clients) {
  const RunResult& run = drawn_run(runs);
  Markup content = markup("<p class=note>Seed {}", run.seed);
  if (runs.size() > 1 && !is_worse(worst_run(runs), run)) {
    content += markup(", the worst of {}", runs.size());
  }
  if (!run.file.empty() && !run.live)
    content += markup(": <code>{}</code>", reproduce_command(run, "laglab"));
  content += markup("</p>\n");
  for (const std::string& note : run_notes(run)) content += html_note(note);
  if (is_proxy_run(run)) content += html_block("Asked and measured", conditions_table(run));
  content += html_block("Clients", clients_table(run));
  content += html_block("Causes", breakdown_bars(run));
  if (run.detail) content += run_plots(run, most_clients);
  return content += html_fold(markup("All metrics, over {}", counted(runs.size(), "seed")),
                              all_metrics_table(runs));
}

Markup details_section(const Result& result) {
  const std::vector<VariantRuns> variants = worst_variants(result, most_variants);
  if (variants.size() == 1) {
    return html_section(variant_label(variants[0][0]),
                        variant_details(variants[0], most_plotted_clients));
  }
  Markup content;
  for (const VariantRuns runs : variants) {
    content += html_fold(markup("{} {}", runs_badge(runs), variant_label(runs.front())),
                         variant_details(runs, most_plotted_clients / variants.size()));
  }
  content += left_out_note(variants.size(), variants_of(result).size(), "variants, the worst");
  return html_section("Each variant", content);
}

}  // namespace

void write_html(const Result& result, const Sink& sink) {
  const std::string title = page_title(result);
  sink(
      markup("<!doctype html>\n<html lang=en><head><meta charset=utf-8>\n"
             "<meta http-equiv=Content-Security-Policy "
             "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
             "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
             "<link rel=icon href='data:,'><title>{0} - laglab</title>\n<style>{1}</style></head>\n"
             "<body><main><header><h1>{0}</h1><small>laglab {2}</small></header>\n",
             title, Markup{std::string(style_sheet)}, LAGLAB_VERSION)
          .html);
  sink(verdict_banner(result).html);
  if (variants_of(result).size() == 1) sink(metric_tiles(result.runs).html);
  for (const auto section :
       {limits_section, baseline_section, divergences_section, contrasts_section, gates_section,
        sweeps_section, variants_section, details_section}) {
    sink(section(result).html);
  }
  sink("</main></body></html>\n");
}

}  // namespace laglab
