// Metrics by variant, by client and by cause.
#include <algorithm>
#include <cmath>
#include <set>

#include "metrics/registry.hpp"
#include "report/html/highlights.hpp"
#include "report/html/plot.hpp"
#include "report/html/sections.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

constexpr std::string_view means_note = "The room's mean over the seeds, and their range.";

Markup metric_headings(Markup head, const std::vector<std::string>& metrics) {
  for (const std::string& metric : metrics) head += markup("<th>{}", metric_name(metric));
  return head;
}

/// The scenario, over a line for each param.
Markup variant_name(const RunResult& run) {
  Markup name = as_markup(scenario_label(run));
  for (const auto& [key, value] : run.params)
    name += markup("<small>{}=<b>{}</b></small>", key, value);
  return name;
}

/// In a large room, those that a failure names and then the worst by each metric in turn.
std::set<std::size_t> listed_clients(const RunResult& run,
                                     const std::vector<std::string>& metrics) {
  std::set<std::size_t> listed;
  std::vector<std::vector<std::pair<double, std::size_t>>> rankings(metrics.size());
  for (std::size_t i = 0; i < run.clients.size(); ++i) {
    const ClientResult& client = run.clients[i];
    const bool blamed = std::any_of(run.gates.begin(), run.gates.end(), [&](const auto& gate) {
      return !gate.passed && gate.client == client.name;
    });
    if (blamed || run.clients.size() <= most_html_rows) listed.insert(i);
    for (std::size_t m = 0; m < metrics.size(); ++m) {
      const Metric* known = find_metric(metrics[m]);
      const double value = client.metrics[metrics[m]];
      const double merit = known && known->better == Better::higher ? value : -value;
      rankings[m].emplace_back(std::isnan(merit) ? -HUGE_VAL : merit, i);
    }
  }
  for (auto& ranking : rankings) std::sort(ranking.begin(), ranking.end());
  for (std::size_t rank = 0; rank < run.clients.size(); ++rank) {
    for (const auto& ranking : rankings) {
      if (listed.size() < most_html_rows) listed.insert(ranking[rank].second);
    }
  }
  return listed;
}

Markup client_cells(const RunResult& run, const ClientResult& client,
                    const std::vector<std::string>& metrics) {
  Markup cells = markup("<td class=text>{}", client.name);
  for (const std::string& metric : metrics) {
    const bool blamed = std::any_of(run.gates.begin(), run.gates.end(), [&](const auto& gate) {
      return !gate.passed && gate.client == client.name && gated_metric(gate) == metric;
    });
    cells +=
        markup("<td{}>{}", blamed ? " class=bad" : "", metric_text(client.metrics[metric], metric));
  }
  return cells;
}

/// The counts whose names are `prefix` and one more word, as shares of their sum.
Markup breakdown_bar(const MetricValues& metrics, std::string_view prefix, std::string_view title) {
  Markup parts;
  Markup keys;
  std::size_t colour = 0;
  for (std::size_t i = 0; i < metrics.values.size(); ++i) {
    const std::string& name = (*metrics.names)[i];
    if (!name.starts_with(prefix)) continue;
    // A cause keeps its colour whichever others are 0.
    const std::size_t own = colour++ % plot_colours;
    if (!(metrics.values[i] > 0)) continue;
    const std::string label =
        name.substr(prefix.size()) + " " + metric_text(metrics.values[i], name);
    parts +=
        markup("<i class=c{} style='flex-grow:{}' title='{}'></i>", own, metrics.values[i], label);
    keys += legend_key(own, label);
  }
  if (parts.empty()) return {};
  return markup("<figure><figcaption>{}</figcaption><div class=bar>{}</div>{}</figure>\n", title,
                parts, plot_legend(keys));
}

}  // namespace

Markup metric_tiles(VariantRuns runs) {
  const std::vector<std::string> metrics = headline_metrics(runs);
  if (metrics.empty()) return {};
  Markup tiles;
  for (const std::string& metric : metrics) {
    const SeedSpread spread = seed_spread(runs, metric);
    tiles += markup("<div><small>{}</small><b>{}</b><small>{}</small></div>", metric_name(metric),
                    metric_text(spread.mean, metric), range_text(spread, metric));
  }
  // More than fit side by side are split into even rows.
  constexpr std::size_t most_across = 6;
  const std::size_t rows = (metrics.size() + most_across - 1) / most_across;
  const std::size_t across = (metrics.size() + rows - 1) / rows;
  return markup("<div class=tiles style='--across:{}'>{}</div>\n{}", across, tiles,
                runs.size() > 1 ? html_note(means_note) : Markup{});
}

Markup variants_section(const Result& result) {
  const std::size_t total = variants_of(result).size();
  if (total < 2) return {};
  const std::vector<std::string> metrics = headline_metrics(result.runs);
  Markup rows;
  for (const VariantRuns runs : worst_variants(result, most_html_rows)) {
    rows += markup("<tr><td class=tag>{}<td class='text variant'>{}<td>{} of {}", runs_badge(runs),
                   variant_name(runs.front()), failed_runs(runs), runs.size());
    for (const std::string& metric : metrics) {
      const SeedSpread spread = seed_spread(runs, metric);
      rows += markup("<td>{}<small>{}</small>", metric_text(spread.mean, metric),
                     range_text(spread, metric));
    }
  }
  Markup content = html_note(means_note);
  content +=
      html_table(metric_headings({"<th><th class=text>variant<th>seeds failed"}, metrics), rows);
  content += left_out_note(most_html_rows, total, "variants, the worst");
  return html_section("Variants", content);
}

Markup clients_table(const RunResult& run) {
  const std::vector<std::string> metrics = headline_metrics({&run, 1});
  const std::set<std::size_t> listed = listed_clients(run, metrics);
  Markup rows;
  for (const std::size_t i : listed) {
    rows += markup("<tr>{}\n", client_cells(run, run.clients[i], metrics));
  }
  rows += markup("<tr class=total>{}\n", client_cells({}, {"room", run.metrics}, metrics));
  Markup table = html_table(metric_headings({"<th class=text>client"}, metrics), rows);
  return table += left_out_note(listed.size(), run.clients.size(), "clients, the worst");
}

Markup breakdown_bars(const RunResult& run) {
  Markup bars = breakdown_bar(run.metrics, "corrections.cause.", "Corrections");
  bars += breakdown_bar(run.metrics, "link.up.dropped.", "Drops, up");
  bars += breakdown_bar(run.metrics, "link.down.dropped.", "Drops, down");
  Markup content = html_grid(bars);
  for (const std::string& advice : run.advice) content += html_note(advice);
  return content;
}

Markup all_metrics_table(VariantRuns runs) {
  if (!runs.front().metrics.names) return {};
  Markup rows;
  for (const std::string& metric : *runs.front().metrics.names) {
    const SeedSpread spread = seed_spread(runs, metric);
    if (spread.count == 0) continue;
    const Metric* known = find_metric(metric);
    rows += markup("<tr><td class=text>{}<td>{}<small>{}</small><td class='text note'>{}\n", metric,
                   metric_text(spread.mean, metric), range_text(spread, metric),
                   known ? known->definition : "");
  }
  return html_table({"<th class=text>metric<th>room<th class=text>meaning"}, rows);
}

}  // namespace laglab
