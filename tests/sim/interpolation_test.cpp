#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::string runners =
    "{duration: 30s, clients: [{count: 4, script: roam}], network: {rtt: 60ms}}";

}  // namespace

TEST_CASE("on a good link the delay is a snapshot interval and 25 ms") {
  for (const int rate : {20, 30, 60}) {
    const RunResult run = run_cleanly(runners, {{"netcode.snapshot_rate", std::to_string(rate)}});
    CHECK(run.metrics["interpolation.delay.mean"] == near(1.0 / rate + 0.025, 0.01));
    CHECK(run.metrics["interpolation.extrapolated"] == 0);
    // Positions are rounded to 2.5 cm on each axis.
    CHECK(run.metrics["interpolation.error.p50"] < 0.0125);
    CHECK(run.metrics["interpolation.error.p50"] > 0.004);
  }
}

TEST_CASE("the delay grows to cover jitter and loss and a fixed one does not") {
  const Params rough{{"network", "{rtt: 150ms, jitter: 40ms, loss: 10%}"}};
  const RunResult adaptive = run_cleanly(runners, rough);
  const RunResult fixed = run_cleanly(runners, {rough[0], {"netcode.interpolation_delay", "50ms"}});
  CHECK(adaptive.metrics["interpolation.delay.mean"] > 0.12);
  CHECK(adaptive.metrics["interpolation.extrapolated"] < 0.01);
  CHECK(adaptive.metrics["interpolation.warp.max"] == near(0.05, 0.01));
  CHECK(fixed.metrics["interpolation.extrapolated"] > 0.1);
}

TEST_CASE("144 frames a second are smooth at 150 ms with 20 ms of jitter") {
  const Params link{{"network", "{rtt: 150ms, jitter: 20ms}"}, {"netcode.frame_rate", "144"}};
  const RunResult run = run_cleanly(runners, link);
  CHECK(run.metrics["interpolation.discontinuities"] == 0);
  CHECK(run.metrics["interpolation.frozen"] == 0);
  CHECK(run.metrics["interpolation.warp.max"] <= 0.06);

  const RunResult raw = run_cleanly(runners, {link[0],
                                              link[1],
                                              {"netcode.interpolation_delay", "0"},
                                              {"netcode.max_extrapolation", "0"},
                                              {"netcode.smoothing", "0"}});
  CHECK(raw.metrics["interpolation.discontinuities"] > 1000);
  CHECK(raw.metrics["interpolation.frozen"] > 1000);
}

TEST_CASE("extrapolation stops at its limit") {
  const auto frozen = [](const char* limit) {
    return run_cleanly(runners, {{"events", "[{at: 10s, for: 1s, network: {down: {loss: 100%}}}]"},
                                 {"netcode.max_extrapolation", limit}})
               .metrics["interpolation.frozen"] /
           4;
  };
  // The gap is 1.05 s, of which the delay covers 75 ms.
  CHECK(frozen("100ms") == near((1.05 - 0.075 - 0.1) * 60, 0.06));
  CHECK(frozen("500ms") == near((1.05 - 0.075 - 0.5) * 60, 0.06));
}

TEST_CASE("frames are judged however far the delay outlasts max_rtt") {
  const auto frozen = [](const char* max_rtt) {
    return run_cleanly(runners, {{"duration", "12s"},
                                 {"events", "[{at: 6s, for: 2s, network: {down: {loss: 100%}}}]"},
                                 {"netcode.interpolation_delay", "1500ms"},
                                 {"netcode.max_rtt", max_rtt}})
        .metrics["interpolation.frozen"];
  };
  CHECK(frozen("200ms") > 0);
  CHECK(frozen("200ms") == near(frozen("3s"), 0.2));
}

TEST_CASE("a drifting clock is followed without running dry") {
  for (const char* drift : {"2%", "-2%"}) {
    const RunResult run =
        run_cleanly("{duration: 60s, warmup: 10s, clients: [{name: a, count: 2, script: roam}]}",
                    {{"clients.a.clock_drift", drift}});
    CHECK(run.metrics["interpolation.extrapolated"] == 0);
    CHECK(run.metrics["interpolation.warp.max"] == near(0.02, 0.15));
  }
}

TEST_CASE("the client's own body is judged too") {
  const std::string alone = "{duration: 20s, clients: [{script: roam}], network: {rtt: 100ms}}";
  const RunResult unpredicted = run_cleanly(alone, {{"netcode.prediction", "off"}});
  // It moves on the 20 frames a second that bring a snapshot, and on no others.
  CHECK(unpredicted.metrics["interpolation.frozen"] == near(18 * 40, 0.05));
  CHECK(unpredicted.metrics["interpolation.discontinuities.own"] > 18 * 15);

  const Params hitches{{"events", "[{at: 3s, for: 300ms, every: 2s, network: {up: {loss: 100%}}}]"},
                       {"netcode.input_slack", "1"}};
  const RunResult eased = run_cleanly(alone, hitches);
  CHECK(eased.metrics["corrections.size.max"] > 0.2);
  CHECK(eased.metrics["interpolation.discontinuities"] == 0);
  CHECK(run_cleanly(alone, {hitches[0], hitches[1], {"netcode.smoothing", "0"}})
            .metrics["interpolation.discontinuities"] > 0);
}
