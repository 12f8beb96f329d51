// Timelines, distribution curves and paths, drawn from runs' detail.
#include <algorithm>
#include <cmath>

#include "report/html/highlights.hpp"
#include "report/html/plot.hpp"
#include "report/html/sections.hpp"

namespace laglab {

namespace {

// About one for each pixel of a plot.
constexpr std::size_t most_columns = 500;
// More would merge into one block.
constexpr std::size_t most_shades = 100;
// As many as a path can show before it is a scribble.
constexpr std::size_t most_path_points = 1000;

/// Series and curves name a distribution without its statistic.
std::string sampled_metric(const std::string& name) {
  return unit_of_metric(name) == Unit::number ? name + ".max" : name;
}

PlotAxis time_axis(double seconds) {
  // Up to five minutes, seconds are easier to match with a scenario's events.
  if (seconds <= 300) return exact_axis(0, seconds, Unit::seconds);
  PlotAxis axis = exact_axis(0, seconds / 60, Unit::number);
  axis.high = seconds;
  for (AxisMark& mark : axis.marks) mark = {mark.value * 60, mark.label + " min"};
  return axis;
}

std::vector<PlotShade> shades_of(const Detail& detail) {
  std::vector<PlotShade> shades;
  const double least_gap =
      detail.faults.size() > most_shades ? detail.duration_seconds / most_shades : -HUGE_VAL;
  std::vector<FaultWindow> faults = detail.faults;
  std::stable_sort(faults.begin(), faults.end(),
                   [](const auto& a, const auto& b) { return a.start_seconds < b.start_seconds; });
  for (const auto& [start, end, event] : faults) {
    if (!shades.empty() && start - shades.back().to < least_gap) {
      shades.back().to = std::max(shades.back().to, end);
      shades.back().hint = "several faults";
    } else {
      shades.push_back(
          {start, end, "fault", fmt::format("events[{}], {:g} s to {:g} s", event, start, end)});
    }
  }
  if (detail.warmup_seconds > 0) shades.push_back({0, detail.warmup_seconds, "warmup", "warm-up"});
  return shades;
}

/// Each column is the largest of its steps, so that peaks survive.
PlotLine series_line(const Series& series, const Detail& detail, std::size_t colour) {
  PlotLine line{{}, Stroke::steps, colour};
  const std::size_t steps = series.values.size();
  const std::size_t stride = (steps + most_columns - 1) / most_columns;
  for (std::size_t i = 0; i < steps; ++i) {
    if (i % stride == 0) {
      line.points.push_back({static_cast<double>(i) * detail.step_seconds, no_samples});
    }
    line.points.back().y = std::fmax(line.points.back().y, series.values[i]);
  }
  line.points.push_back({static_cast<double>(steps) * detail.step_seconds, no_samples});
  return line;
}

/// The plot of that title, which is added as `blank` if it is not there yet.
Plot& plot_titled(std::vector<Plot>& plots, const std::string& title, const Plot& blank) {
  for (Plot& plot : plots) {
    if (plot.title == title) return plot;
  }
  plots.push_back(blank);
  plots.back().title = title;
  return plots.back();
}

Markup draw_all(std::vector<Plot>& plots, std::string_view style) {
  Markup figures;
  for (Plot& plot : plots) {
    plot.y = axis_over(plot.lines, unit_of_metric(sampled_metric(plot.title)));
    figures += draw_plot(plot);
  }
  return html_grid(figures, style);
}

/// One colour of the timelines.
struct TimelineLayer {
  const Detail* detail;
  const std::vector<Series>* series;
};

Markup timelines(const std::vector<TimelineLayer>& layers) {
  double seconds = 0;
  for (const auto& layer : layers) seconds = std::max(seconds, layer.detail->duration_seconds);
  const Plot blank{.x = time_axis(seconds), .shades = shades_of(*layers.front().detail)};
  std::vector<Plot> plots;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const Series& series : *layers[i].series) {
      plot_titled(plots, series.metric, blank)
          .lines.push_back(series_line(series, *layers[i].detail, i));
    }
  }
  return draw_all(plots, "wide");
}

Markup distributions(const std::vector<const RunResult*>& runs) {
  Plot blank{.x = {0, curve_percents.size() - 1}};
  for (const double percent : {0.0, 50.0, 90.0, 99.0, 100.0}) {
    const auto place = std::find(curve_percents.begin(), curve_percents.end(), percent);
    std::string label = percent == 0 ? "min" : fmt::format("p{}", percent);
    if (percent == 100) label = "max";
    blank.x.marks.push_back({static_cast<double>(place - curve_percents.begin()), label});
  }
  std::vector<Plot> plots;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const Curve& curve : runs[i]->detail->curves) {
      PlotLine line{.colour = i};
      for (const float value : curve.values) {
        line.points.push_back({static_cast<double>(line.points.size()), value});
      }
      plot_titled(plots, curve.metric, blank).lines.push_back(line);
    }
  }
  return html_block("Distributions", draw_all(plots, ""));
}

Markup path_plot(const ClientDetail& client) {
  const Path& path = client.path;
  const std::size_t size = std::min({path.actual.size(), path.predicted.size(), most_path_points});
  PlotLine actual{{}, Stroke::broad, 0};
  PlotLine predicted{{}, Stroke::solid, 1};
  PlotLine widest{{}, Stroke::dots, 3};
  std::array<double, 2> low{HUGE_VAL, HUGE_VAL};
  std::array<double, 2> high{-HUGE_VAL, -HUGE_VAL};
  double worst = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const PlotPoint real{path.actual[i][0], path.actual[i][1], "true"};
    const PlotPoint guess{path.predicted[i][0], path.predicted[i][1], "predicted"};
    actual.points.push_back(real);
    predicted.points.push_back(guess);
    for (const PlotPoint& point : {real, guess}) {
      low = {std::fmin(low[0], point.x), std::fmin(low[1], point.y)};
      high = {std::fmax(high[0], point.x), std::fmax(high[1], point.y)};
    }
    const double dx = real.x - guess.x;
    const double dy = real.y - guess.y;
    const double apart = std::sqrt(dx * dx + dy * dy);
    if (apart > worst) widest.points = {real, guess};
    worst = std::fmax(worst, apart);
  }
  // One scale for both axes, with a margin, and a metre around a body that stood still.
  const double reach = std::max({high[0] - low[0], high[1] - low[1], 1.0}) * 0.55;
  const auto axis = [&](std::size_t i) {
    return exact_axis((low[i] + high[i]) / 2 - reach, (low[i] + high[i]) / 2 + reach, Unit::metres);
  };
  const double end = path.start_seconds + path.seconds_per_point * static_cast<double>(size);
  const std::string remark = fmt::format("{:.1f} s to {:.1f} s, up to {} apart", path.start_seconds,
                                         end, format_quantity(worst, Unit::metres));
  return draw_plot({client.name, remark, axis(0), axis(1), {actual, predicted, widest}});
}

/// `figures` under a heading and a legend.
Markup keyed_block(std::string_view title, const Markup& keys, const Markup& figures) {
  if (figures.empty()) return {};
  return html_block(title, markup("{}{}", plot_legend(keys), figures));
}

Markup shade_keys(const Detail& detail) {
  Markup keys = detail.faults.empty() ? Markup{} : legend_key("fault", "fault");
  if (detail.warmup_seconds > 0) keys += legend_key("warmup", "warm-up");
  return keys;
}

/// Those with the largest prediction error come first.
std::vector<const ClientDetail*> worst_clients(const RunResult& run, std::size_t most) {
  std::vector<std::pair<double, const ClientDetail*>> ranked;
  for (const ClientDetail& client : run.detail->clients) {
    const auto own = std::find_if(run.clients.begin(), run.clients.end(),
                                  [&](const auto& each) { return each.name == client.name; });
    const double error = own == run.clients.end() ? 0 : own->metrics["prediction.error.max"];
    ranked.emplace_back(-std::fmax(error, 0), &client);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<const ClientDetail*> clients(std::min(most, ranked.size()));
  for (std::size_t i = 0; i < clients.size(); ++i) clients[i] = ranked[i].second;
  return clients;
}

}  // namespace

Markup run_plots(const RunResult& run, std::size_t most_clients) {
  // One row on a wide screen.
  constexpr std::size_t open_paths = 3;
  const Detail& detail = *run.detail;
  const std::vector<const ClientDetail*> clients = worst_clients(run, most_clients);
  Markup paths;
  Markup folds;
  for (std::size_t i = 0; i < clients.size(); ++i) {
    Markup own = timelines({{&detail, &clients[i]->series}});
    if (i < open_paths) {
      paths += path_plot(*clients[i]);
    } else {
      own += html_grid(path_plot(*clients[i]), "square");
    }
    folds += html_fold(as_markup(clients[i]->name), own);
  }
  Markup room_keys = legend_key(0, "peak of the worst client");
  room_keys += shade_keys(detail);
  Markup plots = keyed_block("Timelines", room_keys, timelines({{&detail, &detail.room}}));
  plots += keyed_block("Paths from above, around the worst error",
                       markup("{}{}{}", legend_key(0, "true"), legend_key(1, "predicted"),
                              legend_key(3, "furthest apart, height aside")),
                       html_grid(paths, "square"));
  plots += distributions({&run});
  return plots += html_fold(markup("Timelines of single clients, the worst first"), folds);
}

Markup overlay_plots(const std::vector<const RunResult*>& runs) {
  if (runs.size() < 2) return {};
  Markup keys;
  std::vector<TimelineLayer> layers;
  for (const RunResult* run : runs) {
    keys += legend_key(layers.size(), run_title(*run));
    layers.push_back({run->detail.get(), &run->detail->room});
  }
  keys += shade_keys(*runs.front()->detail);
  Markup plots = keyed_block("Timelines", keys, timelines(layers));
  return plots += distributions(runs);
}

}  // namespace laglab
