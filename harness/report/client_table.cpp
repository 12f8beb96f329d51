#include "report/client_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "metrics/registry.hpp"
#include "report/metric_groups.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

struct Column {
  /// Stands over all neighbours that share it.
  std::string_view group;
  std::string_view heading;
  std::string_view metric;
};

// In each of them a higher value is worse.
constexpr std::array<Column, 9> columns{{{"prediction error", "p99", "prediction.error.p99"},
                                         {"prediction error", "max", "prediction.error.max"},
                                         {"corrections", "count", "corrections.count"},
                                         {"inputs", "missed", "inputs.missed"},
                                         {"bandwidth", "up", "bandwidth.up.wire"},
                                         {"bandwidth", "down", "bandwidth.down.wire"},
                                         {"snapshot gap", "p99", "snapshots.gap.p99"},
                                         {"snapshot gap", "max", "snapshots.gap.max"},
                                         {"RTT", "mean", "rtt.mean"}}};

// Enough for the worst of every column and a few that failed a gate.
constexpr std::size_t worst_rows = 12;
constexpr std::size_t gap = 2;
// Names stay apart even when extreme values crowd the table.
constexpr std::size_t least_name_width = 8;

using Cells = std::array<std::string, columns.size()>;
using Widths = std::array<std::size_t, columns.size()>;

struct Line {
  std::string name;
  Cells cells;
};

Line line_of(std::string_view name, const MetricValues& values) {
  Line line{.name = printable(name)};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Metric* metric = find_metric(columns[i].metric);
    line.cells[i] = format_quantity(values[metric->name], metric->unit);
  }
  return line;
}

std::vector<std::size_t> every_client(const RunResult& run) {
  std::vector<std::size_t> clients(run.clients.size());
  std::iota(clients.begin(), clients.end(), std::size_t{0});
  return clients;
}

std::vector<std::size_t> worst_first(const RunResult& run, std::string_view metric) {
  std::vector<double> values;
  values.reserve(run.clients.size());
  for (const ClientResult& client : run.clients) {
    const double value = client.metrics[metric];
    values.push_back(std::isnan(value) ? HUGE_VAL : value);
  }
  std::vector<std::size_t> order = every_client(run);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return values[a] > values[b]; });
  return order;
}

/// Those blamed for a failure, then the worst of each column, the second worst, and so on.
std::vector<std::size_t> worst_clients(const RunResult& run) {
  std::set<std::size_t> chosen;
  const auto choose = [&](std::size_t index) {
    if (chosen.size() < worst_rows) chosen.insert(index);
  };
  const auto choose_named = [&](const std::string& name) {
    for (std::size_t i = 0; i < run.clients.size() && chosen.size() < worst_rows; ++i) {
      if (run.clients[i].name == name) choose(i);
    }
  };
  for (const GateResult& gate : run.gates) {
    if (!gate.passed) choose_named(gate.client);
  }
  for (const Divergence& divergence : run.divergences) choose_named(divergence.client);

  std::array<std::vector<std::size_t>, columns.size()> orders;
  for (std::size_t i = 0; i < columns.size(); ++i) orders[i] = worst_first(run, columns[i].metric);
  for (std::size_t rank = 0; chosen.size() < worst_rows; ++rank) {
    for (const auto& order : orders) choose(order[rank]);
  }
  return {chosen.begin(), chosen.end()};
}

/// Sizes the columns to their cells and their group's title, and returns the line of titles.
std::string fit_columns(const std::vector<Line>& lines, Widths& widths) {
  std::string titles;
  std::size_t span = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Line& line : lines) widths[i] = std::max(widths[i], gap + line.cells[i].size());
    span += widths[i];
    const std::string_view group = columns[i].group;
    if (i + 1 < columns.size() && columns[i + 1].group == group) continue;
    for (; span < gap + group.size(); ++span) ++*std::min_element(&widths[first], &widths[i] + 1);
    titles += fmt::format("{:>{}}", group, span);
    span = 0;
    first = i + 1;
  }
  return titles;
}

/// A line of the total's figures for each group that has something to say.
std::string group_lines(const RunResult& run) {
  std::string text;
  for (const MetricGroup& group : metric_groups()) {
    if (!group.is_notable({&run, 1})) continue;
    std::string figures;
    for (const auto& [label, metric] : group.figures) {
      if (std::isnan(run.metrics[metric])) continue;
      figures += fmt::format("{}{} {}", figures.empty() ? "" : ", ", label,
                             format_quantity(run.metrics[metric], unit_of_metric(metric)));
    }
    if (!figures.empty()) text += fmt::format("{}: {}\n", group.title, figures);
  }
  for (const Metric* metric : custom_headlines({&run, 1}))
    text += fmt::format("{}: {}\n", metric->name,
                        format_quantity(run.metrics[metric->name], metric->unit));
  return text;
}

}  // namespace

std::string client_table(const RunResult& run, const TableShape& shape) {
  const bool crowded = run.clients.size() > shape.most_rows;
  std::vector<Line> lines{{.name = shape.row}};
  for (std::size_t i = 0; i < columns.size(); ++i) lines[0].cells[i] = columns[i].heading;
  for (const std::size_t index : crowded ? worst_clients(run) : every_client(run)) {
    lines.push_back(line_of(run.clients[index].name, run.clients[index].metrics));
  }
  lines.push_back(line_of(shape.total, run.metrics));

  Widths widths{};
  const std::string titles = fit_columns(lines, widths);
  std::size_t name_width = 0;
  for (const Line& line : lines) name_width = std::max(name_width, display_width(line.name));
  const std::size_t spare = terminal_columns - std::min(titles.size(), terminal_columns);
  name_width = std::min(name_width, std::max(spare, least_name_width));

  const std::string rule = std::string(name_width + titles.size(), '-') + '\n';
  std::string table = std::string(name_width, ' ') + titles + '\n';
  for (const Line& line : lines) {
    if (&line == &lines[1] || &line == &lines.back()) table += rule;
    table += fmt::format("{:<{}}", shortened(line.name, name_width), name_width);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      table += fmt::format("{:>{}}", line.cells[i], widths[i]);
    }
    table += '\n';
  }
  if (crowded) {
    table += fmt::format("The worst {} of {} are shown; --json has them all.\n", worst_rows,
                         counted(run.clients.size(), shape.row));
  }
  return table + group_lines(run);
}

}  // namespace laglab
