// Curves and heat maps of metrics against the keys that a study varies.
#include <algorithm>
#include <cmath>
#include <map>

#include "metrics/errors.hpp"
#include "report/html/highlights.hpp"
#include "report/html/plot.hpp"
#include "report/html/sections.hpp"
#include "report/verdicts.hpp"

namespace laglab {

namespace {

// Past these, neighbouring values are pooled, so that every run still counts.
constexpr std::size_t most_curve_points = 24;
constexpr std::size_t most_heat_cells = 10;
// Each takes a screen or two.
constexpr std::size_t most_sweeps = 4;

struct SweptKey {
  std::string name;
  /// In order of size if all are quantities of one unit, or else as given.
  std::vector<std::string> values;
  /// Empty if they are not.
  std::vector<double> amounts;
  Unit unit = Unit::number;
  std::map<std::string, std::size_t> ranks;

  std::string value_in(VariantRuns runs) const {
    for (const auto& [key, value] : runs.front().params) {
      if (key == name) return value;
    }
    return "default";
  }
  std::size_t bins(std::size_t most) const { return std::min(most, values.size()); }
  std::size_t bin_of(VariantRuns runs, std::size_t most) const {
    return ranks.at(value_in(runs)) * bins(most) / values.size();
  }
  /// The rank of the first value in `bin`.
  std::size_t start(std::size_t bin, std::size_t most) const {
    return (bin * values.size() + bins(most) - 1) / bins(most);
  }
  std::string label(std::size_t bin, std::size_t most) const {
    const std::size_t first = start(bin, most);
    const std::size_t last = start(bin + 1, most) - 1;
    return first == last ? values[first] : values[first] + " \u2013 " + values[last];
  }
  double position(std::size_t rank) const {
    return amounts.empty() ? static_cast<double>(rank) : amounts[rank];
  }
};

void sort_if_quantities(SweptKey& key) {
  for (const Unit unit : all_units) {
    std::vector<std::pair<double, std::string>> sorted;
    try {
      for (const auto& value : key.values) sorted.emplace_back(parse_quantity(value, unit), value);
    } catch (const InputError&) {
      continue;
    }
    std::sort(sorted.begin(), sorted.end());
    key.unit = unit;
    for (const auto& [amount, value] : sorted) {
      key.ranks[value] = key.amounts.size();
      key.values[key.amounts.size()] = value;
      key.amounts.push_back(amount);
    }
    return;
  }
}

/// Quantities first, and of those the key with the most values.
std::vector<SweptKey> swept_keys(Sweep sweep) {
  std::vector<SweptKey> keys;
  for (const auto& param : sweep.front().front().params) {
    SweptKey key{param.first};
    for (const VariantRuns runs : sweep) {
      const auto [place, is_new] = key.ranks.emplace(key.value_in(runs), key.values.size());
      if (is_new) key.values.push_back(place->first);
    }
    sort_if_quantities(key);
    if (key.values.size() > 1) keys.push_back(std::move(key));
  }
  std::stable_sort(keys.begin(), keys.end(), [](const SweptKey& a, const SweptKey& b) {
    return std::pair(a.amounts.size(), a.values.size()) >
           std::pair(b.amounts.size(), b.values.size());
  });
  return keys;
}

PlotAxis key_axis(const SweptKey& key) {
  const std::size_t last = key.values.size() - 1;
  const double margin = (key.position(last) - key.position(0)) / 25;
  PlotAxis axis = exact_axis(key.position(0) - margin, key.position(last) + margin, key.unit);
  if (!key.amounts.empty()) return axis;
  axis.marks.clear();
  // At most five names, which fit side by side.
  for (std::size_t i = 0; i <= last; i += last / 5 + 1) {
    axis.marks.push_back({key.position(i), key.values[i]});
  }
  return axis;
}

/// The variants at the crossing of each row of `rows` with each bin of `columns`.
std::vector<std::vector<std::vector<VariantRuns>>> crossed(Sweep sweep, const SweptKey* rows,
                                                           std::size_t most_rows,
                                                           const SweptKey& columns,
                                                           std::size_t most_columns) {
  std::vector cells(rows ? rows->bins(most_rows) : 1,
                    std::vector<std::vector<VariantRuns>>(columns.bins(most_columns)));
  for (const VariantRuns runs : sweep) {
    cells[rows ? rows->bin_of(runs, most_rows) : 0][columns.bin_of(runs, most_columns)].push_back(
        runs);
  }
  return cells;
}

SeedSpread pooled(Sweep variants, const std::string& metric) {
  SeedSpread spread;
  for (const VariantRuns runs : variants) spread.add(runs, metric);
  return spread;
}

Markup sweep_curve(Sweep sweep, const std::vector<SweptKey>& keys, const std::string& metric) {
  constexpr std::size_t most = most_curve_points;
  const SweptKey& key = keys[0];
  Plot plot{metric, "by " + key.name, key_axis(key)};
  std::size_t colour = 0;
  for (const auto& row :
       crossed(sweep, keys.size() > 1 ? &keys[1] : nullptr, plot_colours, key, most)) {
    PlotLine means{{}, Stroke::dots, colour};
    PlotLine band{{}, Stroke::band, colour++};
    for (std::size_t bin = 0; bin < row.size(); ++bin) {
      const SeedSpread spread = pooled(row[bin], metric);
      if (spread.count == 0) continue;
      const double x =
          (key.position(key.start(bin, most)) + key.position(key.start(bin + 1, most) - 1)) / 2;
      means.points.push_back(
          {x, spread.mean, key.label(bin, most) + ": " + metric_text(spread.mean, metric)});
      band.points.push_back({x, spread.high});
      band.points.insert(band.points.begin(), {x, spread.low});
    }
    plot.lines.insert(plot.lines.begin(), band);
    plot.lines.push_back(means);
  }
  plot.y = axis_over(plot.lines, unit_of_metric(metric));
  return draw_plot(plot);
}

Markup heat_map(Sweep sweep, const SweptKey& across, const SweptKey& down,
                const std::string& metric) {
  constexpr std::size_t most = most_heat_cells;
  const auto cells = crossed(sweep, &down, most, across, most);
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const auto& row : cells) {
    for (const auto& cell : row) {
      const double mean = pooled(cell, metric).mean;
      low = std::fmin(low, mean);
      high = std::fmax(high, mean);
    }
  }
  // A difference of a few percent must not take the whole range of colour.
  const double span = std::max(high - low, std::abs(high) / 5);
  Markup head{"<th>"};
  for (std::size_t x = 0; x < across.bins(most); ++x)
    head += markup("<th>{}", across.label(x, most));
  Markup rows;
  for (std::size_t y = 0; y < cells.size(); ++y) {
    rows += markup("<tr><th>{}", down.label(y, most));
    for (const auto& cell : cells[y]) {
      const double mean = pooled(cell, metric).mean;
      const bool failed = std::any_of(cell.begin(), cell.end(), failed_runs);
      rows += markup("<td{} style='--heat:{:.2f}'>{}", failed ? " class=failed" : "",
                     mean > low ? (mean - low) / span : 0, metric_text(mean, metric));
    }
  }
  return markup("<figure class=heat><figcaption>{}</figcaption>{}</figure>\n", metric,
                html_table(head, rows));
}

Markup sweep_block(Sweep sweep, const std::vector<SweptKey>& keys) {
  const VariantRuns runs(sweep.front().data(), sweep.back().data() + sweep.back().size());
  Markup curves;
  Markup maps;
  for (const std::string& metric : headline_metrics(runs)) {
    curves += sweep_curve(sweep, keys, metric);
    if (keys.size() > 1) maps += heat_map(sweep, keys[0], keys[1], metric);
  }
  std::string over = "the seeds";
  for (std::size_t i = 2; i < keys.size(); ++i) over += " and " + keys[i].name;
  Markup legend;
  for (std::size_t i = 0; keys.size() > 1 && i < keys[1].bins(plot_colours); ++i) {
    legend += legend_key(i, keys[1].name + " = " + keys[1].label(i, plot_colours));
  }
  Markup content = html_note("The room's mean over " + over + "; bands show the range.");
  content += plot_legend(legend);
  content += html_grid(curves);
  if (!maps.empty()) {
    content += html_note(fmt::format("{} across and {} down; a frame marks where a run failed.",
                                     keys[0].name, keys[1].name));
    // More columns than this need the page's whole width.
    content += html_grid(maps, keys[0].values.size() > 6 ? "full" : "wide");
  }
  return html_block(scenario_label(runs.front()), content);
}

}  // namespace

Markup sweeps_section(const Result& result) {
  const std::vector<VariantRuns> variants = variants_of(result);
  Markup content;
  std::size_t sweeps = 0;
  for (const Sweep sweep : sweeps_of(variants)) {
    const std::vector<SweptKey> keys = swept_keys(sweep);
    if (!keys.empty() && ++sweeps <= most_sweeps) content += sweep_block(sweep, keys);
  }
  content += left_out_note(most_sweeps, sweeps, "sweeps");
  return html_section("Sweeps", content);
}

}  // namespace laglab
