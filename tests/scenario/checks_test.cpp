#include "scenario/loading.hpp"

namespace laglab {
namespace {

TEST_CASE("a bad value is refused at its place") {
  check_refusals({
      {"seed: 1\nnetwork:\n  los: 5%", "s.yaml:3:3:", "did you mean 'loss'"},
      {"network: {latency: 50}", "s.yaml:1:20:", "50ms"},
      {"network: {latency: 61s}", "s.yaml:1:20:", "out of range"},
      {"network: {burst: 0.5ms}", "s.yaml:1:18:", "out of range"},
      {"network: {preset: cabel}", "s.yaml:1:19:", "'cable'"},
      {"network: {up: {transport: websocket}}", "s.yaml:1:27:", "both directions"},
      {"events: {at: 1s, network: {transport: udp}}", "s.yaml:1:39:", "cannot change"},

      {"model: rollback", "s.yaml:1:1:", "take 2 to 32 players"},
      {"defects: [a]", "s.yaml:1:11:", "unknown defect"},
      {"game: bomber\ndefects: [tuning_drift]", "s.yaml:2:11:", "use game: arena"},
      {"defects: [no_replay, replay_last_only]", "s.yaml:1:22:", "one at a time"},
      {"defects: no_replay\nnetcode: {prediction: off}", "s.yaml:1:10:", "no effect"},
      {"expect: [desnyc]", "s.yaml:1:10:", "did you mean 'desync'"},
      {"expect: [rtt.max]", "s.yaml:1:10:", "matches no gate"},
      {"expect: [rtt.max < 2s]\ngates: [rtt.max < 1s]", "s.yaml:1:10:", "matches no gate"},
      {"tick_rate: 1001", "s.yaml:1:12:", "out of range"},
      {"duration: 721h", "s.yaml:1:11:", "out of range"},
      {"seed: -1", "s.yaml:1:7:", "whole number"},
      {"clients: 4097", "s.yaml:1:10:", "4096"},
      {"clients: [{count: 4096}, {name: a}]", "s.yaml:1:26:", "4096"},
      {"clients: [{clock_drift: 11%}]", "s.yaml:1:25:", "out of range"},
      {"clients: [{script: [{for: 1s, forward: 2}]}]", "s.yaml:1:40:", "out of range"},
      {"clients: [{script: [{forward: 1}]}]", "s.yaml:1:21:", "no length"},
      {"gates: [inputs.mised < 1%]", "s.yaml:1:9:", "inputs.missed"},
      {"gates: [{check: inputs.missed < 1%, clients: x}]", "s.yaml:1:46:", "unknown client"},
      {"events:\n" + repeated("- {for: 1s, do: stall}\n", 1001), "s.yaml:2:1:", "1000"},
  });
}

TEST_CASE("a setting that would have no effect is refused") {
  check_refusals({
      {"network: {rtt: 2ms, latency: 1ms}", "s.yaml:1:16:", "keep one"},
      {"duration: 2s", "s.yaml:1:11:", "warmup"},
      {"netcode: {snapshot_rate: 61}", "s.yaml:1:26:", "above tick_rate"},
      {"tick_rate: 200\nnetcode: {input_rate: 1}", "s.yaml:2:23:", "128"},
      {"netcode: {input_mode: queue, input_slack: 2}", "s.yaml:1:43:", "no effect"},
      {"netcode: {command_credit: 1s}", "s.yaml:1:27:", "no effect"},
      {"netcode: {input_slack: 181}", "s.yaml:1:24:", "max_rtt"},
      {"network: {up: {queue: 5}, down: {rate: 1kB/s}}", "s.yaml:1:23:", "without rate"},
      {"network: {distribution: normal}", "s.yaml:1:25:", "without jitter"},
      {"network: {jitter_reorders: on}", "s.yaml:1:28:", "without jitter"},
      {"clients: [{name: a, count: 2}, {name: A_2}]", "s.yaml:1:39:", "duplicate"},
      {"clients: [{loop: on}]", "s.yaml:1:18:", "list of steps"},
      {"events: [{at: 60s, for: 1s, do: stall}]", "s.yaml:1:15:", "never starts"},
      {"events: [{at: 1s}]", "s.yaml:1:10:", "does nothing"},
      {"events: [{do: stall}]", "s.yaml:1:15:", "needs a length"},
      {"events: [{for: 1s, every: 1s, do: stall}]", "s.yaml:1:27:", "not above"},
      {"gates: [{check: inputs.missed < 1%, over: room, clients: client}]", "s.yaml:1:", "pools"},
  });
}

TEST_CASE("the ends of a sweep and partners in other layers are accepted") {
  CHECK_NOTHROW(load("network: {loss: 0%, burst: 3}"));
  CHECK_NOTHROW(load("network: {loss: 100%, burst: 1}"));
  CHECK_NOTHROW(load("network: {jitter: 5ms, distribution: pareto}", {{"network.jitter", "0"}}));
  CHECK_NOTHROW(load("network: {queue: 5}\nevents: [{network: {rate: 1kB/s}}]"));
  CHECK_NOTHROW(load("netcode: {input_slack: 180}"));
}

TEST_CASE("loss and burst must be in reach wherever they meet") {
  const auto with_events = [](const std::string& loss, const std::string& burst) {
    return "clients: 2\nevents:\n- {network: {loss: 80%}, " + loss + "}\n- {network: {burst: 2}, " +
           burst + "}";
  };
  const std::string cause = "cannot be reached";
  check_refusals({
      {"network: {burst: 2}\nclients: [{network: {up: {loss: 80%}}}]", "s.yaml:2:33:", cause},
      {"network: {burst: 2}\nevents: [{network: {loss: 80%}}]", "s.yaml:2:27:", cause},
      {with_events("at: 1s, for: 2s", "at: 2s"), "s.yaml:3:20:", cause},
      {with_events("for: 1s, every: 7s", "at: 1s, for: 1s, every: 5s"), "s.yaml:3:20:", cause},
  });
  CHECK_NOTHROW(load(with_events("at: 1s, for: 1s", "at: 2s")));
  CHECK_NOTHROW(load(with_events("clients: client-1", "clients: client-2")));
  CHECK_NOTHROW(load(with_events("for: 1ms, every: 2ms", "at: 1ms, for: 1ms, every: 2ms")));
  CHECK_NOTHROW(load("network: {burst: 2}\nevents: [{network: {loss: 80%, burst: none}}]"));
}

}  // namespace
}  // namespace laglab
