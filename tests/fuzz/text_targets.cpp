// What users type or paste: scenarios, gates, quantities, netem strings and traces.
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "metrics/gate.hpp"
#include "metrics/units.hpp"
#include "scenario/load.hpp"
#include "scenario/netem.hpp"
#include "scenario/trace_fit.hpp"
#include "sim/simulate.hpp"

namespace laglab::fuzz {

namespace {

/// Their events come early, so that a short run meets them.
Inputs scenario_samples() {
  return {R"(name: sample
duration: 4s
warmup: 0
seed: 7
tick_rate: 30
x-bad: &bad {loss: 5%, burst: 3, duplicate: 1%, reorder: 2%, corrupt: 1%}
netcode: {snapshot_rate: 20, input_rate: 15, redundancy: 8, input_slack: 2, budget: 8kB/s, mtu: 200}
network: {<<: *bad, latency: 20ms, jitter: 5ms, up: {rate: 64kB/s, queue: 20}}
room: {slots: 4, bots: fight}
clients:
  - {name: pack, count: 2, script: roam, join: 10ms}
  - {name: train, script: fight, network: {preset: 4g}, clock_drift: -0.5%, frame_rate: 144}
events:
  - {at: 100ms, for: 50ms, every: 1s, clients: train, network: {loss: 100%}}
  - {at: 200ms, for: 20ms, clients: [pack-1], do: stall}
gates:
  - bandwidth.down.wire <= 4kB/s
  - {check: prediction.error.p99 <= 1cm, clients: pack}
)",
          R"(game: duel
model: rollback
tick_rate: 60Hz
clients: 2
netcode: {input_delay: 2, max_rollback: 8, checksum_interval: 3}
network: {netem: delay 10ms 2ms loss 1% rate 1mbit limit 100}
matrix:
  netcode.input_delay: [0, 1]
)",
          R"({"game": "swarm", "model": "lockstep", "clients": 2, "rules": {"units": 20},
"network": {"rtt": "30ms", "loss": "10%", "transport": "websocket"}})",
          "game: bomber\nnetcode: {input_mode: queue}\nrules: {round: 9s}\nlevel: {seed: 3}\n"};
}

Scenario load(std::string_view text) {
  // A mutation must never get to run a program.
  unsetenv("LAGLAB_ALLOW_CODE");
  return build_scenario(read_scenario_text(text, "fuzz.yaml"));
}

void take_scenario(std::string_view text) {
  const Scenario scenario = load(text);
  const std::string effective = effective_yaml(scenario);
  try {
    require(*load(effective).settings == *scenario.settings, "it reads back as another scenario");
  } catch (const InputError& error) {
    require(false, std::string("its effective settings are refused: ") + error.what());
  }
}

/// Whatever the loader lets through must also run.
void take_run(std::string_view text) {
  Scenario scenario = load(text);
  if (scenario.clients.size() > 8) throw InputError("too slow to fuzz");
  scenario.warmup = {};
  scenario.duration = std::min<Time>(scenario.duration, 300ms);
  simulate(scenario, 1);
}

void take_gate(std::string_view text) {
  const Gate gate = parse_gate(text);
  require(parse_gate(gate.check).limit == gate.limit, "its tidied text has another limit");
}

/// The first byte picks the unit.
void take_quantity(std::string_view text) {
  if (text.empty()) return;
  const auto unit =
      static_cast<Unit>(static_cast<std::uint8_t>(text[0]) % (static_cast<int>(Unit::hertz) + 1));
  const double value = parse_quantity(text.substr(1), unit);
  format_quantity(value, unit);
  const std::string spelled = spell_quantity(value, unit);
  try {
    require(parse_quantity(spelled, unit) == value, spelled + " reads back as another value");
  } catch (const InputError& error) {
    require(false, spelled + " is refused: " + error.what());
  }
}

void take_netem(std::string_view text) {
  const LinkPatch patch = read_netem(text);
  LinkSettings link;
  apply_layer({patch, patch}, Direction::up, link);
  tc_line(link, Scenario{}.tick_rate);
}

Inputs trace_samples() {
  return {"# Mahimahi\n0\n3\n3\n17\n250\n1200\n",
          "PING host (192.0.2.1) 56(84) bytes of data.\n"
          "[1700000000.100] 64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=12.3 ms\n"
          "[1700000000.500] no answer yet for icmp_seq=2\n"
          "[1700000000.510] 64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=40 ms\n"
          "[1700000000.520] 64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 time=41 ms (DUP!)\n"
          "4 packets transmitted, 2 received, 50% packet loss, time 603ms\n",
          "64 bytes from 192.0.2.1: icmp_seq=0 ttl=57 time=9.120 ms\n"
          "Request timeout for icmp_seq 1\n"
          "64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=19.5 ms\n",
          "Reply from 192.0.2.1: bytes=32 time=14ms TTL=57\r\nRequest timed out.\r\n"
          "Reply from 192.0.2.1: bytes=32 time<1ms TTL=57\r\n"};
}

void take_trace(std::string_view text) {
  const TraceFile trace = read_trace_text(std::string(text));
  describe_trace(trace);
  // Fitting a ping log takes a thousand times as long as reading it.
  if (trace.is_capacity()) fit_trace(trace);
}

}  // namespace

std::vector<Target> text_targets() {
  return {
      {"scenario", scenario_samples, take_scenario},
      {"run", scenario_samples, take_run},
      {"gate",
       [] {
         return Inputs{"bandwidth.down.wire <= 4kB/s", "prediction.error.p99 < 1.5 cm",
                       "inputs.missed == 0%", "rtt.max>=20ms", "custom.laps != 3"};
       },
       take_gate},
      {"quantity",
       [] { return Inputs{"11.5", "22.5cm", "350 ms", "41.2kB", "58Mbit/s", "60.1%", "760Hz"}; },
       take_quantity},
      {"netem",
       [] {
         return Inputs{"delay 50ms 10ms distribution normal loss 1% duplicate 1%",
                       "tc qdisc add dev eth0 root netem delay 9ms reorder 25% gap 5 limit 100",
                       "loss gemodel 1% 10% 70% 0.1% corrupt 0.1% rate 1mbit"};
       },
       take_netem},
      {"trace", trace_samples, take_trace}};
}

}  // namespace laglab::fuzz
