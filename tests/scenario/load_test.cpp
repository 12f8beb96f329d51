#include "catalog/games.hpp"
#include "scenario/loading.hpp"
#include "scenario/presets.hpp"

namespace laglab {
namespace {

const std::string commuter = R"(
name: "commuter: \"8:15\""
game: arena
model: authoritative
duration: 60s
seed: 18446744073709551615
level: {seed: 7, size: 100m}
netcode: {snapshot_rate: 22.5, input_slack: 2, rng_sync: state}
network: {rtt: 100ms, jitter: 10ms, loss: 5%, burst: 3, rate: 1Mbit/s, queue: 4kB, up: {loss: 10%, burst: 50ms}}
clients:
  - {name: pack, count: 3, script: roam}
  - {name: train, network: {preset: 4g, down: {latency: 7ms}}, clock_drift: -0.5%}
  - {loop: on, script: [{for: 500ms, forward: 1, yaw: -90deg, jump: on}, {for: 1s, strafe: -0.5}]}
events:
  - {at: 20s, for: 2s, every: 15s, clients: [train, pack-2], network: {loss: 100%}}
  - {at: 40s, for: 500ms, do: stall}
defects: []
matrix: {}
gates:
  - bandwidth.down.wire <= 4kB/s
  - {check: prediction.error.p99 <= 1cm, clients: Pack}
  - {check: inputs.missed < 1%, over: room}
)";

TEST_CASE("defaults") {
  const Scenario scenario = load("tick_rate: 10");
  CHECK(scenario.name == "s");
  REQUIRE(scenario.clients.size() == 1);
  CHECK(scenario.clients[0].name == "client-1");
  CHECK(scenario.clients[0].script == "random");
  CHECK(scenario.netcode.snapshot_rate == Rate{10});
  CHECK(load("tick_rate: 128").netcode.input_rate == Rate{128});
  CHECK(load("tick_rate: 128").netcode.snapshot_rate == Rate{20});
  CHECK(link_of(scenario, 0, Direction::up) == LinkSettings{});
}

TEST_CASE(
    "later link layers win and within one a direction beats plain keys and they beat the preset") {
  const Scenario scenario = load(commuter);
  CHECK(link_of(scenario, 0, Direction::down).latency == 50ms);
  CHECK(link_of(scenario, 0, Direction::down).loss == 0.05);
  CHECK(link_of(scenario, 0, Direction::up).loss == 0.1);
  CHECK(link_of(scenario, 0, Direction::up).burst == Burst{.time = 50ms});
  CHECK(link_of(scenario, 0, Direction::up).queue == QueueLimit{.bytes = 4000});
  CHECK(link_of(scenario, 3, Direction::up).loss == 0.04);
  CHECK(link_of(scenario, 3, Direction::up).latency == 100ms);
  CHECK(link_of(scenario, 3, Direction::down).latency == 7ms);
  const Scenario healed = load("network: {loss: 5%, corrupt: 1%}\nclients: [{network: perfect}]");
  CHECK(link_of(healed, 0, Direction::up) == LinkSettings{});
}

TEST_CASE("events and gates choose clients by group or by name or all") {
  const Scenario scenario = load(commuter);
  CHECK(scenario.clients[2].name == "pack-3");
  CHECK(scenario.clients[4].name == "client-5");
  CHECK(scenario.events[0].clients == std::vector{1, 3});
  CHECK(scenario.events[1].clients.size() == 5);
  CHECK(scenario.events[1].action == Action::stall);
  CHECK(scenario.gates[0].clients.size() == 5);
  CHECK(scenario.gates[1].clients == std::vector{0, 1, 2});
  CHECK(scenario.gates[1].scope == "pack");
  CHECK(scenario.gates[2].over_room);
}

TEST_CASE("steps are given in the units of the game's input fields") {
  const Schema& input = find_game("arena")->input;
  const ScriptStep step = load(commuter).clients[4].steps.at(0);
  const std::size_t forward = input.find("forward").value();
  CHECK(step.duration == 500ms);
  CHECK(step.input[input.find("yaw").value()] == 49152);
  CHECK(step.input[input.find("jump").value()] == 1);
  CHECK(step.input[forward] * input.fields()[forward].scale == doctest::Approx(1));
}

TEST_CASE("the effective settings load to the same scenario") {
  std::vector<std::string> texts{commuter, "name: 'null'", "clients: 4096",
                                 "netcode: {input_mode: queue, command_credit: 1s}"};
  for (const Preset& preset : all_presets()) texts.push_back("network: " + preset.name);
  for (const std::string& text : texts) {
    const Scenario first = load(text);
    const Scenario second = load(effective_yaml(first));
    CHECK(*second.settings == *first.settings);
    CHECK(*load(*first.settings).settings == *first.settings);
    CHECK(second.seed == first.seed);
    CHECK(second.name == first.name);
    CHECK(second.network == first.network);
    CHECK(second.netcode.command_credit == first.netcode.command_credit);
    CHECK(second.clients.back().name == first.clients.back().name);
  }
  const Scenario again = load(effective_yaml(load(commuter)));
  CHECK(again.clients[4].steps.at(1).input == load(commuter).clients[4].steps[1].input);
  CHECK(again.events.at(0).clients == std::vector{1, 3});
  CHECK(again.gates.at(1).scope == "pack");
  CHECK(*load("seed: 2").settings == *load("seed: 3").settings);
}

TEST_CASE("overrides reach into blocks and lists") {
  const Scenario scenario = load(commuter, {{"clients.Train.script", "idle"},
                                            {"clients.0.network.loss", "6%"},
                                            {"events.0.for", "1s"},
                                            {"gates.0.clients", "train"},
                                            {"gates.3", "inputs.missed < 5%"},
                                            {"Network.latency", "8 ms"}});
  CHECK(scenario.clients[3].script == "idle");
  CHECK(link_of(scenario, 2, Direction::up).loss == 0.06);
  CHECK(link_of(scenario, 2, Direction::up).latency == 8ms);
  CHECK(scenario.events[0].duration == 1s);
  CHECK(scenario.gates[0].clients == std::vector{3});
  CHECK(scenario.gates.size() == 4);
  CHECK(load("network: {latency: 1ms}", {{"network.rtt", "80ms"}}).network.up.latency == 40ms);
  CHECK(load("clients: 3", {{"clients.0.script", "roam"}}).clients.at(2).script == "roam");
  CHECK(load("clients: [{name: a}, {name: b}]", {{"clients", "20"}}).clients.size() == 20);
  CHECK(load("clients: [{script: roam}]", {{"clients", "20"}}).clients.at(19).script == "roam");
}

TEST_CASE("an override changes neither an alias of its key nor the source") {
  const ScenarioSource source =
      read_scenario_text("clients: [{network: &n {loss: 1%}}, {network: *n}]", "s.yaml");
  const Scenario changed = build_scenario(source, {{"clients.0.network.loss", "5%"}});
  CHECK(changed.clients[0].network.up.loss == 0.05);
  CHECK(changed.clients[1].network.up.loss == 0.01);
  CHECK(build_scenario(source).clients[0].network.up.loss == 0.01);
}

TEST_CASE("an error that an override causes names it") {
  check_refusals({
      {commuter, "--set network.los=1%:", "did you mean 'loss'", {{"network.los", "1%"}}},
      {commuter, "--set network.loss=5:", "5%", {{"network.loss", "5"}}},
      {commuter, "--set network.loss=90%:", "burst 3", {{"network.loss", "90%"}}},
      {commuter, "--set duration=30s:", "never starts", {{"duration", "30s"}}},
      {commuter, "--set clients.trian.loop=on:", "'train'", {{"clients.trian.loop", "on"}}},
      {commuter, "--set events.2.at=1s:", "unknown item", {{"events.2.at", "1s"}}},
      {commuter, "--set seed.x=1:", "single value", {{"seed.x", "1"}}},
      {commuter, "--set seed=:", "empty", {{"seed", ""}}},
      {commuter, "--set a..b=1:", "dotted", {{"a..b", "1"}}},
  });
}

}  // namespace
}  // namespace laglab
