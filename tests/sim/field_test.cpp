#include <cmath>
#include <filesystem>

#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::filesystem::path folder = LAGLAB_SOURCE_DIR "/scenarios/field";

struct Control {
  std::string scenario;
  Params change;
  /// The metric of a gate that must then fail.
  std::string metric;
};

const std::vector<Control> controls{
    // These turn the mechanism off.
    {"redundancy-without-slack", {{"netcode.redundancy", "1"}}, "inputs.missed"},
    {"redundancy-without-slack", {{"netcode.input_slack", "0"}}, "inputs.missed"},
    {"periodic-latency-spikes", {{"netcode.input_slack", "1"}}, "inputs.missed"},
    {"hitch-after-press", {{"netcode.late_presses", "off"}}, "actions.lost"},
    {"frozen-on-lost-snapshot",
     {{"netcode.interpolation_delay", "50ms"}, {"netcode.max_extrapolation", "0"}},
     "interpolation.frozen"},
    {"latency-step", {{"netcode.interpolation_delay", "175ms"}}, "interpolation.delay.p50"},
    {"latency-step", {{"netcode.interpolation_delay", "40ms"}}, "interpolation.extrapolated"},
    {"rewound-pose-differs",
     {{"network.rtt", "0"}, {"netcode.lag_compensation", "off"}},
     "shots.disagreed"},
    {"rewound-pose-differs",
     {{"network.rtt", "35ms"}, {"netcode.max_rewind", "110ms"}},
     "shots.disagreed"},
    {"snapshot-past-mtu", {{"netcode.mtu", "1200B"}}, "link.down.dropped.mtu"},
    // These mechanisms have no switch, so the control stages what the fault would look like.
    {"tick-counter-wraps", {{"events", "[{at: 1092s, for: 1s, do: stall}]"}}, "inputs.missed"},
    {"idle-entity-wakes",
     {{"duration", "675s"},
      {"events", "[{at: 670s, clients: watcher, network: {down: {loss: 100%}}}]"}},
     "interpolation.error.max"},
    {"delta-against-wrong-baseline", {{"network.rtt", "2s"}}, "snapshots.bytes.mean"},
    {"reenters-view-in-outage",
     {{"events", "[{at: 9500ms, network: {down: {loss: 100%}}}]"}},
     "interpolation.mismatched"},
    {"last-update-lost",
     {{"events", "[{at: 2900ms, clients: watcher, network: {down: {loss: 100%}}}]"}},
     "interpolation.error.max"},
    {"server-restart",
     {{"events", "[{at: 5s, for: 1ms, do: stall_server}]"}},
     "refused.unreadable"},
};

RunResult run_case(const std::string& name, const Params& change) {
  return simulate(build_scenario(read_scenario_file(folder / (name + ".yaml")), change), 1);
}

}  // namespace

TEST_CASE("each field case fails its gate under its control") {
  for (const Control& control : controls) {
    CAPTURE(control.scenario);
    CAPTURE(control.metric);
    const RunResult run = run_case(control.scenario, control.change);
    CHECK(std::ranges::any_of(run.gates, [&](const GateResult& gate) {
      return gate.check.starts_with(control.metric + " ") && !gate.passed &&
             !std::isnan(gate.value);
    }));
  }
}

TEST_CASE("the wrap of the tick counter changes no metric") {
  const std::string pair =
      "{network: {rtt: 100ms}, clients: [{script: roam}, {name: fan, spectator: on}]}";
  const RunResult early = run_cleanly(pair, {{"warmup", "20s"}, {"duration", "80s"}});
  const RunResult across = run_cleanly(pair, {{"warmup", "1060s"}, {"duration", "1120s"}});
  for (const std::string metric :
       {"rtt.max", "snapshots.gap.max", "inputs.rate", "inputs.latency.max",
        "interpolation.delay.max", "bandwidth.up.wire", "bandwidth.down.wire"}) {
    CAPTURE(metric);
    CHECK(across.metrics[metric] == near(early.metrics[metric], 0.02));
  }
}
