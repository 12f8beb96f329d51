#include <cmath>

#include "support/scenario_run.hpp"

using namespace laglab;

TEST_CASE("a snapshot in n fragments is lost as often as any of them is") {
  const std::string room = R"(
duration: 60s
room: {slots: 30, bots: roam}
network: {mtu: 100B, down: {loss: 10%}}
clients: [{count: 2, script: roam}]
)";
  const RunResult run = run_cleanly(room);
  const double fragments = run.metrics["snapshots.fragments.mean"];
  CHECK(fragments >= 2);
  CHECK(run.metrics["link.down.dropped.mtu"] == 0);
  CHECK(run.metrics["snapshots.lost"] == near(1 - std::pow(0.9, fragments), 0.12));
  CHECK(divergence_names(simulate(scenario_of(room, {{"netcode.mtu", "1200B"}}), 1)) ==
        "never_joined never_joined");
}

TEST_CASE("inputs past the MTU get through too") {
  const RunResult run = run_cleanly(
      "{duration: 10s, netcode: {redundancy: 128}, network: {mtu: 100B, reorder: 10%, duplicate: "
      "10%}, clients: [{script: roam}]}");
  CHECK(run.metrics["link.up.sent"] > 2 * 8 * 60);
  CHECK(run.metrics["inputs.missed"] < 0.01);
}

TEST_CASE("interest management keeps a client's share of a growing room the same") {
  const auto bytes = [](const char* slots, const char* interest) {
    return run_cleanly("{duration: 6s, room: {bots: roam}, clients: [{count: 12, script: roam}]}",
                       {{"room.slots", slots}, {"netcode.interest", interest}})
        .metrics["snapshots.bytes.mean"];
  };
  CHECK(bytes("800", "auto") == near(bytes("200", "auto"), 0.3));
  CHECK(bytes("200", "off") > 5 * bytes("200", "auto"));
}

TEST_CASE("entities that come and go during outages decode as they were sent") {
  const RunResult run = run_cleanly(R"(
duration: 40s
room: {slots: 40, bots: idle}
netcode: {interest: 10m}
network: {rtt: 200ms, loss: 20%, reorder: 10%}
clients: [{count: 4, script: roam}]
events: [{at: 3s, for: 1s, every: 3s, network: {down: {loss: 100%}}}]
)");
  CHECK(run.metrics["interpolation.error.p50"] < 0.02);
}

TEST_CASE("a budget holds and every entity still gets its turn") {
  const std::string room =
      "{duration: 20s, room: {slots: 30, bots: roam}, network: {rtt: 60ms, loss: 5%}, clients: "
      "[{count: 2, script: roam}]}";
  const RunResult free = run_cleanly(room);
  const RunResult tight = run_cleanly(room, {{"netcode.budget", "2kB/s"}});
  CHECK(free.metrics["bandwidth.down.payload"] > 2500);
  CHECK(tight.metrics["snapshots.bytes.max"] <= 2000 / 20);
  CHECK(tight.metrics["bandwidth.down.payload"] > 1800);
  CHECK(tight.metrics["interpolation.error.mean"] > free.metrics["interpolation.error.mean"]);
  CHECK(tight.metrics["interpolation.error.max"] < 3);
}
