#include "report/proxy_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/registry.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

using Rows = std::vector<std::vector<std::string>>;

/// With the conditions and a few gates, this many fill one screen.
constexpr std::size_t most_flow_rows = 12;

/// In the metrics' names, {} stands for the direction.
struct Condition {
  const char* label;
  const char* asked;
  const char* measured;
  /// The measured count is shown as a share of the datagrams sent, and only if it has a bearing.
  bool is_fault_count = false;
};

constexpr std::array<Condition, 12> conditions{{
    {"packets", "", "link.{}.sent"},
    {"loss", "proxy.{}.asked.loss", "link.{}.loss"},
    {"resent", "", "link.{}.resent", true},
    {"duplicated", "proxy.{}.asked.duplicate", "link.{}.duplicated", true},
    {"reordered", "proxy.{}.asked.reorder", "link.{}.reordered", true},
    {"corrupted", "proxy.{}.asked.corrupt", "link.{}.corrupted", true},
    {"delay, mean", "proxy.{}.asked.latency", "link.{}.delay.mean"},
    {"delay, p99", "", "link.{}.delay.p99"},
    {"gap, p99", "", "proxy.{}.gap.p99"},
    {"gap, max", "", "proxy.{}.gap.max"},
    {"bandwidth a flow", "", "bandwidth.{}.wire"},
    {"its peak", "", "bandwidth.{}.peak"},
}};

std::string text_of(const MetricValues& metrics, const std::string& name) {
  return format_quantity(metrics[name], unit_of_metric(name));
}

std::string lined_up(const Rows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line = fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    text += line + '\n';
    if (&row == &rows.front()) text += std::string(display_width(line), '-') + '\n';
  }
  return text;
}

std::string flow_table(const RunResult& run) {
  if (run.clients.size() < 2) return "";
  if (run.clients.size() > most_flow_rows) return "\n--json and --csv have each flow's figures.\n";
  constexpr std::size_t name_columns = 32;
  Rows rows{{"flow", "loss up", "down", "delay up", "down", "max gap up", "down"}};
  for (const ClientResult& flow : run.clients) {
    rows.push_back({shortened(printable(flow.name), name_columns)});
    for (const char* name : {"link.up.loss", "link.down.loss", "link.up.delay.mean",
                             "link.down.delay.mean", "proxy.up.gap.max", "proxy.down.gap.max"}) {
      rows.back().push_back(text_of(flow.metrics, name));
    }
  }
  return '\n' + lined_up(rows);
}

}  // namespace

bool is_proxy_run(const RunResult& run) {
  return run.live && !std::isnan(run.metrics["proxy.flows"]);
}

Rows condition_rows(const RunResult& run) {
  const MetricValues& metrics = run.metrics;
  Rows rows{{"condition", "up: asked", "measured", "down: asked", "measured"}};
  for (const Condition& condition : conditions) {
    std::vector<std::string> row{condition.label};
    bool has_bearing = !condition.is_fault_count;
    for (const char* direction : {"up", "down"}) {
      const auto name = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), direction);
      };
      const std::string asked = name(condition.asked);
      const std::string measured = name(condition.measured);
      has_bearing = has_bearing || metrics[asked] > 0 || metrics[measured] > 0;
      row.push_back(asked.empty() ? "" : text_of(metrics, asked));
      if (const std::string jitter = name("proxy.{}.asked.jitter");
          asked.ends_with("latency") && metrics[jitter] > 0) {
        row.back() += " +- " + text_of(metrics, jitter);
      }
      row.push_back(
          condition.is_fault_count
              ? format_quantity(metrics[measured] / metrics[name("link.{}.sent")], Unit::share)
              : text_of(metrics, measured));
    }
    if (has_bearing) rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<std::string> proxy_errors(const RunResult& run) {
  const auto text = [&](const char* name) { return text_of(run.metrics, name); };
  return {fmt::format("timing error: median {}, p99 {}, max {}", text("proxy.lateness.p50"),
                      text("proxy.lateness.p99"), text("proxy.lateness.max")),
          fmt::format("other drops: kernel {}, memory cap {}, flow cap {}, no server {}",
                      text("proxy.dropped.kernel"), text("proxy.dropped.memory"),
                      text("proxy.turned_away"), text("proxy.server_refusals"))};
}

std::string proxy_table(const RunResult& run) {
  std::string text = lined_up(condition_rows(run)) + '\n';
  for (const std::string& line : proxy_errors(run)) text += line + '\n';
  return text + flow_table(run);
}

}  // namespace laglab
