#include <cmath>

#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

constexpr double tick = 1.0 / 60;

double missed_at_20_percent(int redundancy, int slack) {
  return run_cleanly("{duration: 10min, clients: 4, network: {latency: 40ms, up: {loss: 20%}}}",
                     {{"netcode.redundancy", std::to_string(redundancy)},
                      {"netcode.input_slack", std::to_string(slack)}})
      .metrics["inputs.missed"];
}

}  // namespace

TEST_CASE("loss p leaves p^n of inputs missed for the lesser of redundancy and slack + 1") {
  CHECK(missed_at_20_percent(8, 0) == near(0.2, 0.02));
  CHECK(missed_at_20_percent(1, 0) == near(0.2, 0.02));
  CHECK(missed_at_20_percent(1, 7) == near(0.2, 0.02));
  CHECK(missed_at_20_percent(2, 4) == near(0.04, 0.05));
  CHECK(missed_at_20_percent(8, 2) == near(0.008, 0.12));
  CHECK(missed_at_20_percent(8, 7) < 0.00005);
}

TEST_CASE("with slack N the oldest new input arrives N to N + 1 ticks early") {
  for (const int slack : {0, 1, 5}) {
    for (const char* rate : {"60", "20"}) {
      const RunResult run = run_cleanly(
          "{duration: 20s, network: {up: {latency: 70ms}, down: {latency: 5ms}}}",
          {{"netcode.input_slack", std::to_string(slack)}, {"netcode.input_rate", rate}});
      const double batching = (60 / std::stod(rate) - 1) * tick;
      CHECK(run.metrics["inputs.missed"] == 0);
      CHECK(run.metrics["inputs.latency.mean"] >= 0.07 + batching + slack * tick);
      CHECK(run.metrics["inputs.latency.max"] < 0.07 + batching + (slack + 1) * tick);
    }
  }
}

TEST_CASE("a message carries every new command even when redundancy is smaller") {
  const RunResult run =
      run_cleanly("{duration: 10s, netcode: {input_rate: 10, redundancy: 1, input_mode: queue}}");
  CHECK(run.metrics["inputs.missed"] == 0);
  CHECK(run.metrics["link.up.sent"] == near(80, 0.02));
}

TEST_CASE("auto slack covers jitter and loss that no slack misses") {
  for (const char* link : {"{latency: 50ms, jitter: 30ms}", "{latency: 50ms, loss: 10%}"}) {
    const RunResult none =
        run_cleanly("{duration: 2min}", {{"network", link}, {"netcode.input_slack", "0"}});
    const RunResult adapting = run_cleanly("{duration: 2min}", {{"network", link}});
    CHECK(none.metrics["inputs.missed"] > 0.05);
    CHECK(adapting.metrics["inputs.missed"] < 0.002);
    CHECK(adapting.metrics["inputs.latency.mean"] < 0.15);
  }
}

TEST_CASE("auto slack gives the latency back when the link calms") {
  const std::string storm = R"(
network: {latency: 50ms}
events: [{at: 0, for: 20s, network: {jitter: 40ms, loss: 20%}}]
)";
  const auto latency = [&](const char* from, const char* to) {
    return run_cleanly(storm, {{"warmup", from}, {"duration", to}}).metrics["inputs.latency.mean"];
  };
  CHECK(latency("10s", "20s") > 0.05 + 4 * tick);
  CHECK(latency("34s", "40s") < 0.05 + tick);
}

TEST_CASE("the lead follows a drifting clock") {
  for (const char* drift : {"-0.5%", "0.5%", "-5%", "10%"}) {
    for (const char* mode : {"tick", "queue"}) {
      INFO(std::string(drift), " ", std::string(mode));
      const RunResult run = run_cleanly(
          "{duration: 5min, warmup: 30s, network: {latency: 50ms}, clients: [{name: a}]}",
          {{"clients.a.clock_drift", drift}, {"netcode.input_mode", mode}});
      CHECK(run.metrics["inputs.missed"] == 0);
      CHECK(run.metrics["inputs.latency.max"] < 0.05 + 2 * tick);
    }
  }
}

TEST_CASE("the client is back in step soon after the latency steps or it stalls") {
  for (const char* event : {"{at: 5s, network: {latency: 400ms}}", "{at: 3s, for: 2s, do: stall}",
                            "{at: 2s, for: 3s, network: {latency: 900ms}}"}) {
    INFO(std::string(event));
    const std::string yaml =
        "{duration: 20s, network: {latency: 30ms}, netcode: {input_slack: 1}, "
        "events: [" +
        std::string(event) + "]}";
    CHECK(run_cleanly(yaml).metrics["inputs.missed"] > 0.01);
    const RunResult after = run_cleanly(yaml, {{"warmup", "7500ms"}});
    CHECK(after.metrics["inputs.missed"] == 0);
    CHECK(after.metrics["prediction.error.max"] == 0);
  }
}
