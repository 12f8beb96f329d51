#include <cmath>

#include "support/scenario_run.hpp"

using namespace laglab;

TEST_CASE("prediction is exact from the first tick on a steady link") {
  for (const char* duration : {"4s", "10min"}) {
    for (const char* rtt : {"0", "50ms", "250ms"}) {
      for (const char* mode : {"tick", "queue"}) {
        INFO(std::string(duration), " ", std::string(rtt), " ", std::string(mode));
        const RunResult run = run_cleanly(
            "{warmup: 0, clients: [{name: a, script: strafe_jump}]}",
            {{"duration", duration}, {"network.rtt", rtt}, {"netcode.input_mode", mode}});
        CHECK(run.metrics["corrections.count"] == 0);
        CHECK(run.metrics["prediction.error.max"] == 0);
        CHECK(run.metrics["inputs.missed"] == 0);
      }
    }
  }
}

TEST_CASE("it stays exact at rates that do not divide each other") {
  for (const char* mode : {"tick", "queue"}) {
    for (const char* ticks : {"30", "62.5", "128", "1000"}) {
      INFO(std::string(mode), " ", std::string(ticks));
      const RunResult run = run_cleanly(
          "{duration: 22s, network: {rtt: 90ms}, netcode: {snapshot_rate: 13, input_rate: 25}}",
          {{"tick_rate", ticks}, {"netcode.input_mode", mode}});
      CHECK(run.metrics["prediction.error.max"] == 0);
      CHECK(run.metrics["snapshots.rate"] == near(13, 0.01));
      CHECK(run.metrics["link.up.sent"] == near(25 * 20, 0.01));
    }
  }
}

TEST_CASE("missed inputs cause errors and corrections that end with the fault") {
  const std::string outage = R"(
duration: 20s
network: {latency: 40ms}
clients: [{name: a, script: roam}]
events: [{at: 5s, for: 1s, network: {up: {loss: 100%}}}]
)";
  for (const char* mode : {"tick", "queue"}) {
    const RunResult whole = run_cleanly(outage, {{"netcode.input_mode", mode}});
    CHECK(whole.metrics["prediction.error.max"] > 0.1);
    CHECK(whole.metrics["corrections.count"] > 0);
    const RunResult after =
        run_cleanly(outage, {{"netcode.input_mode", mode}, {"warmup", "6500ms"}});
    CHECK(after.metrics["prediction.error.max"] == 0);
    CHECK(after.metrics["corrections.count"] == 0);
  }
}

TEST_CASE("a stalled client predicts what the server did without it") {
  for (const char* mode : {"tick", "queue"}) {
    const RunResult run = run_cleanly(R"(
duration: 20s
network: {latency: 40ms}
clients: [{name: a, script: [{for: 20s, forward: 1, yaw: 45deg}]}]
events: [{at: 3s, for: 2s, do: stall}]
)",
                                      {{"netcode.input_mode", mode}});
    CHECK(run.metrics["inputs.missed"] > 0.05);
    CHECK(run.metrics["prediction.error.max"] == 0);
  }
}

TEST_CASE("error is measured even when no snapshot tells the client") {
  const RunResult run = run_cleanly(R"(
duration: 10s
clients: [{name: a, script: roam}]
events: [{at: 5s, network: {loss: 100%}}]
)");
  CHECK(run.metrics["corrections.count"] == 0);
  CHECK(run.metrics["prediction.error.max"] > 1);
  CHECK(run.metrics["snapshots.gap.max"] == near(5, 0.02));
}

TEST_CASE("the snap distance and the correction threshold sort corrections") {
  const std::string lossy =
      "{network: {latency: 40ms, loss: 20%}, netcode: {redundancy: 1}, clients: 2}";
  const RunResult eased = run_cleanly(lossy);
  CHECK(eased.metrics["corrections.count"] > 0);
  CHECK(eased.metrics["corrections.snaps"] == 0);
  const RunResult snapped = run_cleanly(lossy, {{"netcode.snap_distance", "0.5mm"}});
  CHECK(snapped.metrics["corrections.snaps"] == snapped.metrics["corrections.count"]);
  CHECK(run_cleanly(lossy, {{"correction_threshold", "50m"}}).metrics["corrections.count"] == 0);
}

TEST_CASE("prediction hides the round trip") {
  const std::string far = "{duration: 20s, network: {rtt: 100ms}, netcode: {input_slack: 0}}";
  CHECK(run_cleanly(far).metrics["inputs.response.max"] == 0);

  const RunResult off = run_cleanly(far, {{"netcode.prediction", "off"}});
  // The round trip, half a tick of lead, on average one tick for a snapshot, and then a frame.
  CHECK(off.metrics["inputs.response.mean"] >= 0.1 + 1.5 / 60);
  CHECK(off.metrics["inputs.response.mean"] <= 0.1 + 2.5 / 60);
  CHECK(std::isnan(off.metrics["prediction.error.max"]));
  CHECK(std::isnan(off.metrics["corrections.count"]));
}

TEST_CASE("history covers the stated round trip and no more") {
  const std::string far =
      "{duration: 30s, warmup: 8s, network: {rtt: 2s}, clients: [{name: a, script: roam}]}";
  CHECK(run_cleanly(far).metrics["prediction.error.max"] == 0);
  CHECK(run_cleanly(far, {{"netcode.max_rtt", "1s"}}).metrics["corrections.count"] > 0);
}

TEST_CASE("no loss or damage raises a false alarm") {
  for (const char* mode : {"tick", "queue"}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const RunResult run = run_cleanly(R"(
duration: 60s
clients: 4
netcode: {redundancy: 2}
network: {latency: 120ms, jitter: 80ms, jitter_reorders: true, loss: 25%, burst: 6,
          duplicate: 10%, reorder: 10%, corrupt: 10%}
)",
                                        {{"netcode.input_mode", mode}}, seed);
      CHECK(run.metrics["link.down.corrupted"] > 100);
      CHECK(run.metrics["snapshots.rate"] > 5);
    }
  }
}
