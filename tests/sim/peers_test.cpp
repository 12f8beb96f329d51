#include <fmt/core.h>

#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::string duel =
    "{game: duel, model: rollback, duration: 60s, clients: [{name: a}, {name: b}], network: "
    "{latency: 50ms}}";

}  // namespace

TEST_CASE("a peer waits as often as latency and delay and window predict") {
  for (const int latency : {1, 3, 6, 12}) {
    for (const auto& [delay, window] : {std::pair{0, 0}, {2, 0}, {6, 0}, {0, 8}, {2, 3}}) {
      CAPTURE(latency);
      CAPTURE(delay);
      CAPTURE(window);
      const RunResult run =
          run_cleanly(duel, {{"duration", "20s"},
                             {"network.latency", fmt::format("{}us", latency * 1'000'000 / 60 - 1)},
                             {"netcode.input_delay", std::to_string(delay)},
                             {"netcode.max_rollback", std::to_string(window)}});
      // In each trip of latency + 1 frames, at most delay + window + 1 ticks can run.
      const double expected = std::max(0.0, 1 - (delay + window + 1.0) / (latency + 1));
      CHECK(std::abs(run.metrics["stalls.share"] - expected) < 0.005);
      if (window == 0 || delay >= latency) CHECK(run.metrics["rollback.count"] == 0);
      if (expected == 0 && delay < latency)
        CHECK(run.metrics["rollback.depth.max"] == latency - delay);
      if (expected == 0)
        CHECK(run.metrics["inputs.response.mean"] == doctest::Approx(delay / 60.0));
    }
  }
}

TEST_CASE("at 50 ms and 5% loss rollback is as deep as theory says and small on the wire") {
  const RunResult run = run_cleanly(duel, {{"network.loss", "5%"}, {"duration", "10min"}});
  CHECK(run.metrics["rollback.depth.mean"] == near(3 + 0.05 / 0.95, 0.005));
  CHECK(run.metrics["bandwidth.up.payload"] <= 1020);
  CHECK(run.metrics["bandwidth.down.payload"] == run.metrics["bandwidth.up.payload"]);
  CHECK(run.metrics["rtt.mean"] == near(0.1, 0.01));
  CHECK(run.metrics["rollback.mispredicted"] < 0.4);
  CHECK(run.metrics["rollback.worst_frame"] == run.metrics["rollback.depth.max"] + 1);
  CHECK(run.metrics["prediction.error.max"] > 0.05);
  CHECK(run.metrics["corrections.count"] > 100);
}

TEST_CASE("a right guess costs nothing") {
  const RunResult run = run_cleanly(duel, {{"clients", "[{count: 2, script: idle}]"}});
  CHECK(run.metrics["rollback.count"] == 0);
  CHECK(run.metrics["rollback.mispredicted"] == 0);
  CHECK(run.metrics["prediction.error.max"] == 0);
}

TEST_CASE("auto delay covers the link and comes back down") {
  const Params lockstep{{"model", "lockstep"}};
  const RunResult steady = run_cleanly(duel, lockstep);
  CHECK(steady.metrics["peers.input_delay.max"] == 4);
  CHECK(steady.metrics["stalls.share"] == 0);
  CHECK(steady.metrics["prediction.error.max"] == 0);

  const Params rough{lockstep[0], {"network", "{latency: 50ms, jitter: 20ms, loss: 10%}"}};
  CHECK(run_cleanly(duel, rough).metrics["stalls.share"] < 0.01);
  CHECK(run_cleanly(duel, {rough[0], rough[1], {"netcode.input_delay", "3"}})
            .metrics["stalls.share"] > 0.1);
  const RunResult calmed =
      run_cleanly(duel, {lockstep[0],
                         {"warmup", "40s"},
                         {"events", "[{at: 5s, for: 10s, network: {latency: 200ms}}]"}});
  CHECK(calmed.metrics["peers.input_delay.max"] == 4);
}

TEST_CASE("time sync shares the rollbacks out despite a slow clock or a stall") {
  for (const auto& handicap : Params{{"clients.b.clock_drift", "-1%"},
                                     {"events", "[{at: 3s, for: 80ms, clients: b, do: stall}]"}}) {
    const auto imbalance = [&](const char* sync) {
      const RunResult run =
          run_cleanly(duel, {handicap, {"warmup", "10s"}, {"netcode.time_sync", sync}});
      return run.clients[0].metrics["peers.advantage"];
    };
    CHECK(std::abs(imbalance("on")) < 0.5);
    CHECK(imbalance("off") > 3);
  }
}

TEST_CASE("a later start is waited for and leaves the peers level") {
  const RunResult run = run_cleanly(duel, {{"clients.b.join", "3007ms"}, {"warmup", "8s"}});
  CHECK(std::abs(run.clients[0].metrics["peers.advantage"]) < 0.1);
  CHECK(run.metrics["stalls.share"] == 0);
}

TEST_CASE("a straggler is waited for or dropped as the policy says") {
  const Params outage{{"clients", "3"},
                      {"events", "[{at: 10s, for: 20s, clients: client-3, do: disconnect}]"}};
  const RunResult dropped = run_cleanly(duel, outage);
  CHECK(dropped.clients[0].metrics["peers.dropped"] == 1);
  CHECK(dropped.clients[0].metrics["stalls.length.max"] == near(5, 0.05));
  CHECK(dropped.clients[2].metrics["sessions.timeouts"] == 1);

  const RunResult waited = run_cleanly(duel, {outage[0], outage[1], {"netcode.straggler", "wait"}});
  CHECK(waited.metrics["peers.dropped"] == 0);
  CHECK(waited.clients[0].metrics["stalls.length.max"] == near(20, 0.02));
  CHECK(waited.metrics["recovery.time.max"] < 0.5);
}

TEST_CASE("a peer that hears nobody does not get the others dropped") {
  const RunResult run = run_cleanly(
      duel, {{"clients", "4"},
             {"events", "[{at: 10s, for: 7s, clients: client-1, network: {down: {loss: 100%}}}]"}});
  for (const int index : {1, 2, 3}) CHECK(run.clients[index].metrics["peers.dropped"] == 1);
}

TEST_CASE("a flipped bit is a desync at its tick and peer and field") {
  for (const char* model : {"lockstep", "rollback"}) {
    for (const char* culprit : {"a", "b"}) {
      const Params flip{
          {"model", model},
          {"events", fmt::format("[{{at: 10s, clients: {}, do: flip_bit}}]", culprit)}};
      const RunResult run = simulate(scenario_of(duel, flip), 1);
      REQUIRE(divergence_names(run) == "desync");
      const Divergence& desync = run.divergences[0];
      CHECK(desync.client == culprit);
      CHECK(desync.field == fmt::format("fighter[{}].x", culprit[0] - 'a'));
      CHECK((desync.tick > 570 && desync.tick <= 600));
      CHECK(desync.message.find("checksums caught it") != std::string::npos);
      CHECK(run.metrics["link.up.sent"] < 2 * 9 * 60);

      const RunResult unchecked =
          simulate(scenario_of(duel, {flip[0], flip[1], {"netcode.checksum_interval", "off"}}), 1);
      REQUIRE(divergence_names(unchecked) == "desync");
      CHECK(unchecked.divergences[0].message.find("No peer noticed") != std::string::npos);
    }
  }
}

TEST_CASE("a round trip of inputs that is larger than a datagram holds nobody up") {
  const RunResult watched = run_cleanly(
      "{model: rollback, duration: 5s, clients: [{name: fan, spectator: on, network: {latency: "
      "300ms}}, {count: 16, script: roam}]}");
  CHECK(watched.clients[0].metrics["stalls.share"] < 0.01);
  const RunResult fast = run_cleanly(
      "{model: lockstep, duration: 4s, tick_rate: 1000, netcode: {input_delay: 240}, network: "
      "{latency: 230ms}, clients: [{count: 2, script: roam}]}");
  CHECK(fast.metrics["stalls.share"] == 0);
}

TEST_CASE("a spectator on a slow link catches up after an outage without flooding it") {
  const RunResult run = run_cleanly(R"(
model: rollback
duration: 9s
warmup: 7s
clients: [{name: fan, spectator: on, network: {latency: 30ms, rate: 512kbit/s}}, {count: 16, script: roam}]
events: [{at: 2s, for: 1500ms, clients: fan, network: {loss: 100%}}]
)");
  CHECK(run.clients[0].metrics["link.down.delay.max"] < 0.05);
  CHECK(run.clients[0].metrics["stalls.share"] < 0.01);
}

TEST_CASE("between peers a link takes the receiver's down keys and then the sender's up keys") {
  const RunResult run = run_cleanly(duel, {{"clients",
                                            "[{name: a, network: {up: {latency: 10ms}}}, {name: b, "
                                            "network: {down: {latency: 20ms}}}, {name: c}]"}});
  CHECK(run.clients[0].metrics["link.up.delay.max"] == 0.01);
  CHECK(run.clients[0].metrics["link.down.delay.mean"] == near(0.05, 1e-6));
  CHECK(run.clients[1].metrics["link.down.delay.mean"] == near(0.015, 0.01));
}

TEST_CASE("a key of another model is refused unless the model is what varies") {
  CHECK_THROWS_WITH(scenario_of("{netcode: {input_delay: 2}}"),
                    doctest::Contains("no effect under this model"));
  CHECK_THROWS_WITH(scenario_of(duel, {{"netcode.snapshot_rate", "30"}}),
                    doctest::Contains("no effect under this model"));
  CHECK(scenario_of("{clients: 2, netcode: {snapshot_rate: 30}}", {{"model", "lockstep"}}).model ==
        Model::lockstep);
}

TEST_CASE("lockstep's bandwidth does not depend on the number of units and a server's does") {
  const auto bandwidth = [](const char* model, const char* units) {
    return run_cleanly("{game: swarm, duration: 6s, clients: 2, network: {latency: 40ms}}",
                       {{"model", model}, {"rules.units", units}})
        .metrics["bandwidth.down.payload"];
  };
  CHECK(bandwidth("lockstep", "800") == bandwidth("lockstep", "80"));
  CHECK(bandwidth("authoritative", "800") > 5 * bandwidth("authoritative", "80"));
}
