#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::string brawl = R"(
duration: 30s
netcode: {snapshot_rate: 60, input_slack: 1}
network: {rtt: 80ms}
clients: [{name: a, count: 6, script: fight}]
)";

}  // namespace

TEST_CASE("the server hits what the shooter saw only with compensation") {
  const RunResult run = run_cleanly(brawl);
  CHECK(run.metrics["shots.hit"] > 100);
  CHECK(run.metrics["shots.clamped"] == 0);
  CHECK(run.metrics["shots.disagreed"] < 0.01);
  // The round trip, a slack of 1.5 ticks, the interpolation delay, and the age of the frame.
  CHECK(run.metrics["shots.rewind.mean"] ==
        near(0.080 + 1.5 / 60 + (1.0 / 60 + 0.025) + 1.0 / 60, 0.01));
  CHECK(run.metrics["shots.peek_advantage.mean"] ==
        near(0.080 + 1.5 / 60 + (1.0 / 60 + 0.025), 0.01));
  CHECK(run_cleanly(brawl, {{"netcode.lag_compensation", "off"}}).metrics["shots.disagreed"] > 0.3);
}

TEST_CASE("a rewind past max_rewind is clamped") {
  const RunResult run = run_cleanly(brawl, {{"network.rtt", "250ms"}});
  CHECK(run.metrics["shots.clamped"] == 1);
  CHECK(run.metrics["shots.rewind.max"] == near(0.2, 0.001));
  CHECK(run.metrics["shots.disagreed"] > 0.2);
}

TEST_CASE("the honest clamp never catches an honest client") {
  const std::vector<Params> variants{
      {{"network", "{rtt: 100ms, jitter: 30ms, loss: 10%}"}},
      {{"netcode.snapshot_rate", "20"}, {"netcode.input_rate", "20"}, {"network.loss", "5%"}},
      {{"netcode.frame_rate", "30"}},
      {{"netcode.frame_rate", "144"}, {"clients.a.clock_drift", "1%"}},
      {{"netcode.interpolation_delay", "150ms"}},
      {{"netcode.input_slack", "auto"},
       {"netcode.input_mode", "queue"},
       {"network.jitter", "20ms"}}};
  for (Params variant : variants) {
    CAPTURE(variant[0].first);
    variant.emplace_back("netcode.max_rewind", "1s");
    const RunResult run = run_cleanly(brawl, variant);
    CHECK(run.metrics["shots.clamped"] == 0);
    CHECK(run.metrics["shots.disagreed"] < 0.02);
  }
}

TEST_CASE("a secret spread is one that the shooter's screen cannot know") {
  CHECK(run_cleanly(brawl, {{"netcode.secret_spread", "on"}}).metrics["shots.disagreed"] > 0.1);
}

TEST_CASE("more is rewound and more wounds come behind cover as the link slows") {
  const auto behind_cover = [](const char* rtt) {
    return run_cleanly(brawl,
                       {{"network.rtt", rtt}, {"netcode.max_rewind", "1s"}, {"duration", "90s"}})
        .metrics["shots.behind_cover"];
  };
  CHECK(behind_cover("500ms") > 2 * behind_cover("0"));
}

TEST_CASE("events take effect once despite loss and doubling and are lost without resending") {
  const Params rough{{"network", "{rtt: 80ms, loss: 20%, duplicate: 20%, reorder: 10%}"}};
  const RunResult run = run_cleanly(brawl, rough);
  CHECK(run.metrics["events.lost"] == 0);
  CHECK(run.metrics["events.latency.p50"] == near(0.04, 0.01));
  CHECK(run_cleanly(brawl, {rough[0], {"netcode.resend_events", "off"}}).metrics["events.lost"] >
        100);
}

TEST_CASE("player collision costs mispredictions") {
  const std::string crowd =
      "{duration: 20s, level: {size: 16m}, network: {rtt: 100ms}, clients: [{count: 12, script: "
      "roam}]}";
  CHECK(run_cleanly(crowd).metrics["corrections.count"] == 0);
  CHECK(run_cleanly(crowd, {{"rules.player_collision", "on"}}).metrics["corrections.count"] > 100);
}

TEST_CASE("bots fill the slots that no client holds") {
  const std::string alone = "{duration: 30s, clients: [{script: fight}], room: {slots: 6}}";
  CHECK(run_cleanly(alone).metrics["shots.hit"] == 0);
  const RunResult run = run_cleanly(alone, {{"room.bots", "fight"}});
  CHECK(run.metrics["shots.hit"] > 10);
  CHECK(run.metrics["shots.deaths"] > 0);
}

TEST_CASE("a shot at the edge of the view meets the bodies that its frame held") {
  const RunResult run = run_cleanly(brawl, {{"netcode.interest", "5m"}, {"level.size", "20m"}});
  CHECK(run.metrics["shots.hit"] > 100);
  CHECK(run.metrics["shots.disagreed"] < 0.01);
}
