#include "report/metric_groups.hpp"

#include <algorithm>

namespace laglab {

bool MetricGroup::is_notable(VariantRuns runs) const {
  const auto is_shown = [&](const GateResult& gate) {
    return std::ranges::any_of(figures, [&](const LabelledMetric& figure) {
      return gate.check.starts_with(figure.metric);
    });
  };
  return std::ranges::any_of(runs, [&](const RunResult& run) {
    return std::ranges::any_of(signs,
                               [&](std::string_view sign) { return run.metrics[sign] > 0; }) ||
           std::ranges::any_of(run.gates, is_shown);
  });
}

const std::vector<MetricGroup>& metric_groups() {
  static const std::vector<MetricGroup> groups{
      {"interpolation",
       {{"discontinuities", "interpolation.discontinuities"},
        {"frozen frames", "interpolation.frozen"},
        {"delay", "interpolation.delay.mean"},
        {"error p99", "interpolation.error.p99"}},
       {"interpolation.discontinuities", "interpolation.frozen"}},
      {"shots",
       {{"disagreed", "shots.disagreed"},
        {"clamped", "shots.clamped"},
        {"fired", "shots.fired"},
        {"hit", "shots.hit"},
        {"rewind p99", "shots.rewind.p99"}},
       {"shots.fired"}},
      {"recovery",
       {{"slowest", "recovery.time.max"},
        {"reconnects", "sessions.reconnects"},
        {"timeouts", "sessions.timeouts"},
        {"slots lost", "sessions.slots_lost"}},
       {"recovery.time.max", "sessions.reconnects", "sessions.timeouts"}}};
  return groups;
}

}  // namespace laglab
