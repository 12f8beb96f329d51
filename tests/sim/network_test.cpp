#include "support/scenario_run.hpp"

using namespace laglab;

TEST_CASE("the measured link and the snapshot gap agree with theory") {
  const RunResult run = run_cleanly(R"(
duration: 10min
clients: 4
network: {latency: 50ms, jitter: 5ms, loss: 20%, duplicate: 3%, up: {burst: 4}}
)");
  CHECK(run.metrics["link.down.loss"] == near(0.2, 0.03));
  CHECK(run.metrics["link.down.burst"] == near(1 / (1 - 0.2), 0.02));
  CHECK(run.metrics["link.up.loss"] == near(0.2, 0.05));
  CHECK(run.metrics["link.up.burst"] == near(4, 0.05));
  CHECK(run.metrics["link.down.delay.mean"] == near(0.05, 0.01));
  CHECK(run.metrics["link.down.delay.max"] == near(0.055, 0.01));
  CHECK(run.metrics["link.down.duplicated"] ==
        near(0.03 * (run.metrics["link.down.sent"] - run.metrics["link.down.dropped"]), 0.1));
  CHECK(run.metrics["link.down.reordered"] == 0);
  CHECK(run.metrics["snapshots.gap.mean"] == near(0.05 / (1 - 0.2), 0.01));
  CHECK(run.metrics["snapshots.rate"] == near(20 * (1 - 0.2), 0.01));
  CHECK(run.metrics["rtt.mean"] == near(0.1, 0.01));
}

TEST_CASE("a WebSocket turns a loss into a stall that depends on the other direction") {
  const std::string yaml = R"(
duration: 10s
network: {latency: 10ms, up: {latency: 90ms}}
events: {at: 5s, for: 50ms, network: {down: {loss: 100%}}}
)";
  const RunResult udp = run_cleanly(yaml);
  const RunResult tcp = run_cleanly(yaml, {{"network.transport", "websocket"}});
  CHECK(udp.metrics["link.down.dropped"] == 1);
  CHECK(udp.metrics["link.down.delay.max"] == near(0.01, 1e-6));
  CHECK(tcp.metrics["link.down.dropped"] == 0);
  CHECK(tcp.metrics["link.down.resent"] == 1);
  CHECK(tcp.metrics["link.down.delay.max"] == near(0.01 + 0.15, 1e-6));
  CHECK(tcp.metrics["bandwidth.up.wire"] - tcp.metrics["bandwidth.up.payload"] ==
        near(tcp.metrics["link.up.sent"] / 8 * (52 + 6), 1e-6));
}

TEST_CASE("a steady link has no long gap wherever the run ends") {
  for (int latency = 0; latency < 50; latency += 3) {
    const RunResult run =
        run_cleanly("{duration: 4s}", {{"network.latency", std::to_string(latency) + "ms"}});
    CHECK(run.metrics["snapshots.gap.max"] == 0.05);
    CHECK(run.metrics["snapshots.rate"] == 20);
  }
}

TEST_CASE("being locked out at the start is a gap and an ordinary handshake is not") {
  const std::string yaml = "{duration: 30s, warmup: 0, network: {rtt: 250ms}}";
  CHECK(run_cleanly(yaml).metrics["snapshots.gap.max"] == 0.05);
  CHECK(run_cleanly(yaml, {{"events", "[{at: 0, for: 25s, network: {loss: 100%}}]"}})
            .metrics["snapshots.gap.max"] > 23);
}

TEST_CASE("jitter does not bias the measured round trip") {
  const RunResult run =
      run_cleanly("{duration: 10min, clients: 4, network: {latency: 50ms, up: {jitter: 30ms}}}");
  CHECK(run.metrics["rtt.mean"] == near(0.05 + run.metrics["link.up.delay.mean"], 0.01));
}

TEST_CASE("bandwidth counts lost datagrams and 28 bytes of headers for each") {
  const RunResult run = run_cleanly("{duration: 32s, network: {loss: 30%}, clients: 3}");
  CHECK(run.metrics["bandwidth.down.wire"] - run.metrics["bandwidth.down.payload"] ==
        near(20 * 28, 0.001));
  CHECK(run.metrics["bandwidth.down.payload"] ==
        near(20 * run.metrics["snapshots.bytes.mean"], 0.03));
  CHECK(run.metrics["bandwidth.down.peak"] > run.metrics["bandwidth.down.wire"]);
  CHECK(run.metrics["bandwidth.down.peak"] < 1.5 * run.metrics["bandwidth.down.wire"]);
}

TEST_CASE("a corrupted snapshot counts as lost") {
  const RunResult run = run_cleanly("{duration: 5min, network: {down: {corrupt: 25%}}}");
  CHECK(run.metrics["link.down.dropped"] == 0);
  CHECK(run.metrics["snapshots.rate"] * 298 ==
        near(run.metrics["link.down.delivered"] - run.metrics["link.down.corrupted"], 0.001));
}

TEST_CASE("deltas shrink snapshots until the baseline is too old") {
  const std::string still =
      "{duration: 20s, warmup: 10s, clients: [{name: a, count: 8, script: idle}]}";
  CHECK(run_cleanly(still).metrics["snapshots.bytes.max"] < 16);
  const RunResult unacknowledged = run_cleanly(
      still, {{"events", "[{at: 5s, network: {up: {loss: 100%}}}]"}, {"netcode.timeout", "1min"}});
  CHECK(unacknowledged.metrics["snapshots.bytes.p50"] > 80);
  CHECK(unacknowledged.metrics["snapshots.gap.max"] == 0.05);
}

TEST_CASE("events repeat and end and touch only their clients") {
  const RunResult run = run_cleanly(R"(
duration: 32s
clients: [{name: hit}, {name: spared}]
events: [{at: 5s, for: 400ms, every: 10s, clients: hit, network: {down: {loss: 100%}}}]
)");
  CHECK(run.clients[0].metrics["link.down.dropped.outage"] == 3 * 8);
  CHECK(run.clients[0].metrics["link.down.burst"] == 8);
  CHECK(run.clients[0].metrics["link.up.dropped"] == 0);
  CHECK(run.clients[1].metrics["link.down.dropped"] == 0);
}

TEST_CASE("the handshake survives loss and a client that never gets in is a divergence") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    CHECK(run_cleanly("{duration: 10s, clients: 5, network: {loss: 60%}}", {}, seed).passed);
  }
  const RunResult cut_off = simulate(scenario_of("{duration: 5s, network: {loss: 100%}}"), 1);
  CHECK(divergence_names(cut_off) == "never_joined");
  CHECK_FALSE(cut_off.passed);
}

TEST_CASE("a run is a function of its seed") {
  const std::string yaml = "{duration: 10s, clients: 3, network: {preset: 4g}}";
  CHECK(run_cleanly(yaml, {}, 5).digest == run_cleanly(yaml, {}, 5).digest);
  CHECK(run_cleanly(yaml, {}, 5).digest != run_cleanly(yaml, {}, 6).digest);
}

TEST_CASE("adding a client leaves another's network alone") {
  const std::string yaml = "{duration: 30s, network: {latency: 40ms, jitter: 9ms, loss: 10%}}";
  const RunResult alone = run_cleanly(yaml, {{"clients", "[{name: a}]"}});
  const RunResult joined = run_cleanly(yaml, {{"clients", "[{name: b}, {name: a}]"}});
  for (const char* metric : {"link.down.dropped", "link.down.delay.mean", "snapshots.gap.mean"}) {
    CHECK(alone.clients[0].metrics[metric] == joined.clients[1].metrics[metric]);
    CHECK(alone.clients[0].metrics[metric] != joined.clients[0].metrics[metric]);
  }
}
