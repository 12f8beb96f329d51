// Line plots as inline SVG. The drawing stretches and the labels are HTML, so any width reads well.
#pragma once

#include <string>
#include <vector>

#include "metrics/units.hpp"
#include "report/html/markup.hpp"

namespace laglab {

struct AxisMark {
  double value = 0;
  std::string label;
};

struct PlotAxis {
  double low = 0;
  double high = 1;
  std::vector<AxisMark> marks;
};

/// From `low` to `high` exactly, marked at round values.
PlotAxis exact_axis(double low, double high, Unit unit);

struct PlotPoint {
  double x = 0;
  /// A point that is not finite breaks the line.
  double y = 0;
  /// Shown on hovering over a dot.
  std::string hint;
};

enum class Stroke : std::uint8_t {
  solid,
  /// Wide and pale, so that it shows from under another line.
  broad,
  /// Solid, with a dot on each point.
  dots,
  /// Each value holds until the next point, and rises from 0.
  steps,
  /// A filled outline.
  band,
};

struct PlotLine {
  std::vector<PlotPoint> points;
  Stroke stroke = Stroke::solid;
  std::size_t colour = 0;
};

/// As many as the style sheet has, and as can be told apart.
inline constexpr std::size_t plot_colours = 8;

/// A stretch of the x axis.
struct PlotShade {
  double from = 0;
  double to = 0;
  std::string style;
  std::string hint;
};

struct Plot {
  std::string title;
  /// Stands beside the title, in small print.
  std::string remark;
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotLine> lines;
  std::vector<PlotShade> shades;
};

/// From 0 to a round value that holds all the lines.
PlotAxis axis_over(const std::vector<PlotLine>& lines, Unit unit);

/// Empty if no line has a point.
Markup draw_plot(const Plot& plot);

/// One entry of a legend, in the style of a shade or in a line's colour.
Markup legend_key(std::string_view style, std::string_view label);
Markup legend_key(std::size_t colour, std::string_view label);
Markup plot_legend(const Markup& keys);

}  // namespace laglab
