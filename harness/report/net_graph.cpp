#include "report/net_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "metrics/units.hpp"

namespace laglab {

namespace {

/// The whole line fits in 100 columns.
constexpr std::size_t steps_drawn = 12;
constexpr std::string_view heights = " .:-=+*#";

}  // namespace

void NetGraph::sent(int /*client*/, Direction direction, Time /*now*/, std::size_t /*bytes*/,
                    const SendOutcome& outcome) {
  present_.bytes[static_cast<int>(direction)] += static_cast<double>(outcome.wire.bytes);
}

void NetGraph::sampled(int /*client*/, Signal signal, Time /*time*/, double value) {
  if (signal == Signal::rtt) present_.rtt = std::max(present_.rtt, value);
  if (signal == Signal::gap) present_.gap = std::max(present_.gap, value);
  corrections_ += signal == Signal::correction ? 1 : 0;
}

std::string NetGraph::sparkline(double Step::*value) const {
  const double highest = std::ranges::max(past_, {}, value).*value;
  std::string line(steps_drawn - past_.size(), ' ');
  for (const Step& step : past_) {
    const double share = highest > 0 ? step.*value / highest : 0;
    line += heights[static_cast<std::size_t>(round_to_whole(share * (heights.size() - 1)))];
  }
  return fmt::format("{:>7} [{}]", format_quantity(past_.back().*value, Unit::seconds), line);
}

std::string NetGraph::next_line(Time span) {
  elapsed_ += span;
  if (past_.size() == steps_drawn) past_.pop_front();
  const Step& step = past_.emplace_back(std::exchange(present_, {}));
  const auto rate = [&](std::size_t direction) {
    return format_quantity(step.bytes[direction] / to_seconds(span), Unit::bytes_a_second);
  };
  return fmt::format("{}s rtt {} gap {} up {} down {} corrections {}", elapsed_ / 1s,
                     sparkline(&Step::rtt), sparkline(&Step::gap), rate(0), rate(1), corrections_);
}

}  // namespace laglab
