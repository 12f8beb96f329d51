#include "report/html/plot.hpp"

#include <algorithm>
#include <cmath>

namespace laglab {

namespace {

// The side of the drawing. Whole coordinates are then finer than a pixel, and short to write.
constexpr double side = 2000;
// Their labels still fit side by side on a phone.
constexpr double most_intervals = 5;
// A value that rounding has put just past a mark still counts as on it.
constexpr double slack = 1e-6;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  least *= 1 - slack;
  double power = 1e-12;
  while (power * 5 < least) power *= 10;
  return power * (power >= least ? 1 : power * 2 >= least ? 2 : 5);
}

/// "50 ms" for "50.0 ms".
std::string round_label(double value, Unit unit) {
  std::string label = format_quantity(value, unit);
  const std::size_t end = std::min(label.find_first_not_of("-0123456789."), label.size());
  if (label.find('.') >= end) return label;
  std::size_t kept = label.find_last_not_of('0', end - 1);
  if (label[kept] != '.') ++kept;
  return label.erase(kept, end - kept);
}

/// From 0 to 1.
double share_along(const PlotAxis& axis, double value) {
  const double share = (value - axis.low) / (axis.high - axis.low);
  return std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0);
}

int across(const Plot& plot, double x) {
  return static_cast<int>(std::round(share_along(plot.x, x) * side));
}

int down(const Plot& plot, double y) {
  return static_cast<int>(std::round((1 - share_along(plot.y, y)) * side));
}

bool is_drawn(const PlotPoint& point) { return std::isfinite(point.x) && std::isfinite(point.y); }

std::string joined_path(const Plot& plot, const PlotLine& line) {
  std::string path;
  bool pen_down = false;
  for (const PlotPoint& point : line.points) {
    if (is_drawn(point)) {
      path +=
          fmt::format("{}{} {}", pen_down ? ' ' : 'M', across(plot, point.x), down(plot, point.y));
    }
    pen_down = is_drawn(point);
  }
  return path;
}

std::string stepped_path(const Plot& plot, const PlotLine& line) {
  constexpr int pen_up = -1;
  const int floor = down(plot, 0);
  std::string path;
  int level = pen_up;
  for (const PlotPoint& point : line.points) {
    const int next = is_drawn(point) ? down(plot, point.y) : pen_up;
    if (next == level) continue;
    const int x = across(plot, point.x);
    path += level == pen_up ? fmt::format("M{} {}", x, floor) : fmt::format("H{}", x);
    // Overlaid lines have no fill to close, and a last edge would read as a fall to 0.
    if (plot.lines.size() > 1 && &point == &line.points.back()) break;
    path += fmt::format("V{}", next == pen_up ? floor : next);
    level = next;
  }
  return path;
}

Markup line_shape(const Plot& plot, const PlotLine& line) {
  const bool steps = line.stroke == Stroke::steps;
  const char* style = "line";
  if (steps) style = "steps";
  if (line.stroke == Stroke::band) style = "band";
  if (line.stroke == Stroke::broad) style = "broad";
  const Markup path{steps ? stepped_path(plot, line) : joined_path(plot, line)};
  Markup shape = markup("<path class='{} c{}' d='{}'/>", style, line.colour, path);
  if (line.stroke != Stroke::dots) return shape;
  for (const PlotPoint& point : line.points) {
    if (!is_drawn(point)) continue;
    shape += markup("<path class='dot c{}' d='M{} {}h0'><title>{}</title></path>", line.colour,
                    across(plot, point.x), down(plot, point.y), point.hint);
  }
  return shape;
}

Markup shapes(const Plot& plot) {
  Markup all;
  for (const PlotShade& shade : plot.shades) {
    const int left = across(plot, shade.from);
    // Wide enough to see, however short the fault.
    const int width = std::max(across(plot, shade.to) - left, 10);
    all += markup("<rect class={} x='{}' width='{}' height='{}'><title>{}</title></rect>",
                  shade.style, left, width, side, shade.hint);
  }
  Markup rules;
  for (const AxisMark& mark : plot.y.marks)
    rules += markup("M0 {}H{}", down(plot, mark.value), side);
  all += markup("<path class=rule d='{}'/>", rules);
  for (const PlotLine& line : plot.lines) all += line_shape(plot, line);
  return all;
}

Markup labels(const PlotAxis& axis, std::string_view style, std::string_view edge) {
  Markup all;
  for (const AxisMark& mark : axis.marks) {
    all += markup("<span class={} style='{}:{:.1f}%'>{}</span>", style, edge,
                  share_along(axis, mark.value) * 100, mark.label);
  }
  return all;
}

}  // namespace

PlotAxis exact_axis(double low, double high, Unit unit) {
  PlotAxis axis{low, high};
  const double step = round_step((high - low) / most_intervals);
  const double first = std::ceil(low / step - slack);
  for (int i = 0; i <= most_intervals && first + i <= high / step + slack; ++i) {
    axis.marks.push_back({(first + i) * step, round_label((first + i) * step, unit)});
  }
  return axis;
}

PlotAxis axis_over(const std::vector<PlotLine>& lines, Unit unit) {
  double low = 0;
  double high = 0;
  for (const PlotLine& line : lines) {
    for (const PlotPoint& point : line.points) {
      if (!is_drawn(point)) continue;
      low = std::min(low, point.y);
      high = std::max(high, point.y);
    }
  }
  if (low == high) return {0, 1, {{0, "0"}}};
  const double step = round_step((high - low) / (most_intervals - 1));
  return exact_axis(std::floor(low / step) * step, std::ceil(high / step - slack) * step, unit);
}

Markup draw_plot(const Plot& plot) {
  const auto has_points = [](const PlotLine& line) {
    return std::any_of(line.points.begin(), line.points.end(), is_drawn);
  };
  if (std::none_of(plot.lines.begin(), plot.lines.end(), has_points)) return {};
  return markup(
      "<figure><figcaption>{0} <small>{1}</small></figcaption><div class=plot>"
      "<svg role=img aria-label='{0}' viewBox='0 0 {2} {2}' preserveAspectRatio=none>{3}</svg>"
      "{4}{5}</div></figure>\n",
      plot.title, plot.remark, side, shapes(plot), labels(plot.x, "x", "left"),
      labels(plot.y, "y", "bottom"));
}

Markup legend_key(std::string_view style, std::string_view label) {
  return markup("<li><i class='{}'></i>{}</li>", style, label);
}

Markup legend_key(std::size_t colour, std::string_view label) {
  return legend_key(fmt::format("c{}", colour), label);
}

Markup plot_legend(const Markup& keys) {
  return keys.empty() ? keys : markup("<ul class=legend>{}</ul>\n", keys);
}

}  // namespace laglab
