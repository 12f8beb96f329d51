#include <fmt/core.h>

#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::string pair = R"(
duration: 30s
network: {rtt: 100ms}
clients: [{name: a, script: roam}, {name: b, script: roam}]
)";

RunResult with_event(const std::string& event, Params more = {}) {
  more.emplace_back("events", "[{at: 5s, " + event + "}]");
  return run_cleanly(pair, more);
}

}  // namespace

TEST_CASE("a late joiner is measured from when it joins") {
  const RunResult run = run_cleanly(pair, {{"clients.b.join", "20s"}});
  CHECK(run.clients[1].metrics["snapshots.rate"] == near(20, 0.04));
  CHECK(run.clients[1].metrics["link.up.sent"] == near(600, 0.02));
  CHECK(run.metrics["snapshots.gap.max"] == 0.05);
  CHECK(run.metrics["prediction.error.max"] == 0);
  CHECK(run.metrics["interpolation.discontinuities"] == 0);
}

TEST_CASE("a client that leaves or is kicked stops and frees its slot") {
  for (const std::string action : {"leave", "kick"}) {
    const Params third{{"room.slots", "2"},
                       {"clients", "[{name: a}, {name: b}, {name: c, join: 6s}]"}};
    const RunResult run = with_event("clients: b, do: " + action, third);
    CHECK(run.clients[1].metrics["link.up.sent"] == near(3 * 60, 0.05));
    CHECK(run.clients[1].metrics["snapshots.rate"] == near(20, 0.03));
    CHECK(run.clients[2].metrics["snapshots.rate"] == near(20, 0.03));
    CHECK(run.metrics["snapshots.gap.max"] == 0.05);
    CHECK(divergence_names(simulate(scenario_of(pair, third), 1)) == "never_joined");
  }
}

TEST_CASE("a kicked client stays out even if the notice is lost") {
  const RunResult run = with_event("for: 1s, clients: b, do: kick, network: {loss: 100%}");
  CHECK(run.clients[1].metrics["link.up.sent"] < 5 * 60);
  CHECK(run.clients[1].metrics["sessions.reconnects"] == 0);
}

TEST_CASE("a spectator sees everyone and fails no gate for having no body") {
  const RunResult run = run_cleanly(
      pair, {{"clients", "[{name: fan, spectator: on}, {name: a, script: roam}]"},
             {"gates", "[prediction.error.max <= 0, {check: inputs.missed <= 1%, clients: fan}]"}});
  CHECK(run.clients[0].metrics["interpolation.error.mean"] < 0.02);
  CHECK(run.clients[0].metrics["rtt.mean"] == near(0.1, 0.01));
  CHECK(std::isnan(run.clients[1].metrics["interpolation.error.mean"]));
  CHECK(run.gates[0].passed);
  CHECK_FALSE(run.gates[1].passed);
}

TEST_CASE("a token finds the slot for 60 s after the timeout and no longer") {
  for (const int away : {1, 10, 64, 66}) {
    CAPTURE(away);
    const RunResult run = with_event(fmt::format("for: {}s, clients: b, do: disconnect", away),
                                     {{"duration", "80s"}});
    CHECK(run.metrics["sessions.reconnects"] == 1);
    CHECK(run.metrics["sessions.timeouts"] == (away > 5 ? 1 : 0));
    CHECK(run.metrics["sessions.slots_lost"] == (away > 65 ? 1 : 0));
    CHECK(run.metrics["recovery.time.max"] < 0.5);
  }
}

TEST_CASE("after any fault of any length a client is soon in step again") {
  for (const char* fault : {"network: {loss: 100%}", "network: {up: {loss: 100%}}",
                            "network: {down: {loss: 100%}}", "network: {latency: 1s}", "do: stall",
                            "do: stall_server", "do: disconnect", "do: restart_server"}) {
    for (const char* length : {"200ms", "3s", "7s", "70s"}) {
      for (const char* mode : {"tick", "queue"}) {
        const std::string event = fmt::format("for: {}, {}", length, fault);
        CAPTURE(event);
        CAPTURE(std::string(mode));
        const RunResult run =
            with_event(event, {{"duration", "85s"}, {"netcode.input_mode", mode}});
        // What a slow link still holds has to come first.
        CHECK(run.metrics["recovery.time.max"] <
              (event.find("latency") != std::string::npos ? 2.5 : 1));
        CHECK(run.metrics["recovery.time.p50"] >= 0.05);
      }
    }
  }
}

TEST_CASE("a fault that the client never gets over is not left out") {
  const RunResult run = run_cleanly(
      pair, {{"events", "[{at: 5s, for: 1s, do: stall}, {at: 5500ms, network: {loss: 100%}}]"}});
  CHECK(run.metrics["recovery.time.max"] == 24);
}

TEST_CASE("a restarted server refuses the old one's packets") {
  const RunResult run = with_event("do: restart_server");
  CHECK(run.metrics["refused.unreadable"] > 2 * 20);
  CHECK(run.metrics["sessions.slots_lost"] == 2);
  CHECK(run.metrics["prediction.error.max"] == 0);
  CHECK(run.metrics["recovery.time.max"] < 1);
}

TEST_CASE("a round restart voids the ticks in flight and nothing else") {
  const RunResult run = with_event("every: 10s, do: restart_round");
  CHECK(run.metrics["prediction.resets"] >= 2 * 3 * 6);
  CHECK(run.metrics["prediction.resets"] <= 2 * 3 * 10);
  CHECK(run.metrics["prediction.error.max"] == 0);
  CHECK(run.metrics["interpolation.discontinuities"] == 0);
}

TEST_CASE("backing off gets a slow link out of its queue") {
  const auto snapshot_rate = [](const char* backoff) {
    return run_cleanly(R"(
duration: 90s
warmup: 70s
network: {rtt: 100ms, down: {rate: 2.4kB/s}}
clients: [{count: 12, script: roam}]
events: [{at: 10s, for: 3s, network: {down: {rate: 500B/s}}}]
)",
                       {{"netcode.backoff", backoff}})
        .metrics["snapshots.rate"];
  };
  CHECK(snapshot_rate("on") == near(20, 0.01));
  CHECK(snapshot_rate("off") < 14);
}

TEST_CASE("a press that misses its tick still runs once") {
  const std::string jumper = R"(
duration: 30s
netcode: {input_slack: 0}
network: {rtt: 60ms, up: {loss: 30%}}
clients: [{loop: on, script: [{for: 300ms, jump: on}]}]
)";
  const RunResult run = run_cleanly(jumper);
  CHECK(run.metrics["actions.pressed"] == near(28 / 0.3, 0.02));
  CHECK(run.metrics["actions.lost"] <= 1);
  CHECK(run_cleanly(jumper, {{"netcode.late_presses", "off"}}).metrics["actions.lost"] ==
        near(0.3 * 28 / 0.3, 0.4));
}

TEST_CASE("a client that never joins is told why") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{duration: 50ms, warmup: 0}", "ended 50 ms after it started"},
      {"{duration: 3s, clients: 2, room: {slots: 1}}", "every slot was taken"},
      {"{duration: 3s, network: {up: {loss: 100%}}}", "the uplink delivered nothing"},
      {"{duration: 3s, network: {down: {loss: 100%}}}", "the downlink delivered nothing"},
      {"{duration: 3s, network: {mtu: 80B}}", "the handshake"},
      {"{duration: 3s, network: {mtu: 100B}, netcode: {mtu: 1kB}, room: {slots: 30, bots: roam}}",
       "lower netcode.mtu"}};
  for (const auto& [yaml, cause] : cases) {
    const RunResult run = simulate(scenario_of(yaml), 1);
    REQUIRE(divergence_names(run) == "never_joined");
    CHECK_MESSAGE(run.divergences[0].message.find(cause) != std::string::npos,
                  run.divergences[0].message);
  }
}
