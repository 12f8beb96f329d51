// Where only one thing is wrong, every correction has that cause, and the printed remedy works.
#include <sstream>

#include "cast/cast.hpp"
#include "metrics/cause.hpp"
#include "sim/stage.hpp"
#include "support/scenario_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

const std::string runner =
    "{duration: 20s, network: {rtt: 80ms}, clients: [{name: a, script: roam}]}";
const std::string spikes = "[{at: 5s, for: 200ms, every: 12s, network: {up: {latency: 140ms}}}]";
const Params pushing{{"clients", "[{count: 12, script: random}]"},
                     {"level.size", "16m"},
                     {"rules.player_collision", "on"}};

/// The causes that have any corrections, which must add up.
std::string causes_in(const RunResult& run) {
  std::string names;
  double sum = 0;
  for (const CauseFacts& cause : causes) {
    const double count = run.metrics[cause.metric()];
    sum += count;
    if (count > 0) names.append(names.empty() ? "" : " ").append(cause.name);
  }
  CHECK(sum == run.metrics["corrections.count"]);
  return names;
}

std::string causes_with(const Params& overrides) {
  return causes_in(run_cleanly(runner, overrides));
}

/// As for netcode whose game the harness does not have.
std::string causes_without_game(const Params& overrides) {
  const Scenario scenario = scenario_of(runner, overrides);
  const Props props(scenario, 1);
  RunState run{.tick_rate = scenario.tick_rate, .warmup = scenario.warmup};
  MeterSetup setup = meter_setup(props);
  setup.game = nullptr;
  RoomMeter meter(run, setup);
  add_clients(scenario, meter);
  const auto cast = make_cast({props, run, meter, [secret = 0U]() mutable { return ++secret; }});
  Stage(props, run, meter, *cast).play_until(scenario.duration);
  RunResult result;
  meter.finish(result);
  return causes_in(result);
}

/// Follows the `--set`s of the first piece of advice, which must name `remedy`.
void check_remedy(Params overrides, const std::string& remedy) {
  const RunResult before = run_cleanly(runner, overrides);
  REQUIRE_FALSE(before.advice.empty());
  INFO(before.advice[0]);
  CHECK(before.advice[0] == Holding(remedy));
  std::istringstream words(before.advice[0]);
  for (std::string word; words >> word;) {
    if (word != "--set" || !(words >> word)) continue;
    overrides.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
  CHECK(run_cleanly(runner, overrides).metrics["corrections.count"] <=
        before.metrics["corrections.count"] / 10);
}

}  // namespace

TEST_CASE("loss and damage lose inputs while delay and stalls make them late") {
  CHECK(causes_with({}) == "");
  for (const char* fault : {"network.up.loss", "network.up.corrupt"}) {
    CHECK(causes_with({{fault, "20%"}, {"netcode.input_slack", "0"}}) == "input_lost");
    CHECK(causes_with(
              {{fault, "20%"}, {"netcode.redundancy", "1"}, {"netcode.input_mode", "queue"}}) ==
          "input_lost");
  }
  CHECK(causes_with({{"network.jitter", "30ms"}, {"netcode.input_slack", "0"}}) == "input_late");
  CHECK(causes_with({{"network.transport", "websocket"},
                     {"network.loss", "5%"},
                     {"netcode.input_slack", "1"}}) == "input_late");
  CHECK(causes_with({{"events", "[{at: 3s, for: 200ms, every: 1010ms, do: stall}]"},
                     {"netcode.input_slack", "0"},
                     {"netcode.input_rate", "20"}}) == "input_late");
}

TEST_CASE("a press that ran on a later tick is blamed on its own datagram") {
  CHECK(causes_with({{"clients", "[{script: [{for: 10ms, jump: 1}, {for: 900ms}], loop: on}]"},
                     {"network.up.loss", "30%"},
                     {"netcode.input_slack", "0"},
                     {"netcode.snapshot_rate", "60"}}) == "input_lost");
}

TEST_CASE("what the world does to a body is not the simulations differing") {
  CHECK(causes_with({{"events", "[{at: 5s, do: restart_round}]"}}) == "server_event");
  CHECK(causes_with({{"clients", "[{count: 6, script: fight}]"}}) == "server_event");
  CHECK(causes_with(pushing) == "other_player");
  const std::string in_bomber = causes_with({{"game", "bomber"},
                                             {"clients", "[{count: 8, script: battle}]"},
                                             {"duration", "60s"},
                                             {"network.rtt", "300ms"}});
  CHECK(in_bomber == "server_event other_player");
}

TEST_CASE("a sound client is never blamed whatever happens to it") {
  const std::string faults =
      R"([{at: 3s, for: 700ms, every: 5s, do: stall}, {at: 6s, for: 1s, do: disconnect},
      {at: 9s, for: 4s, network: {down: {loss: 100%}}}, {at: 15s, for: 400ms, do: stall_server},
      {at: 17s, for: 200ms, do: restart_server}])";
  for (const char* mode : {"tick", "queue"}) {
    for (const char* game : {"arena", "bomber"}) {
      const std::string found = causes_with(
          {{"game", game},
           {"clients", "[{count: 4}]"},
           {"events", faults},
           {"netcode.input_mode", mode},
           {"network", "{rtt: 150ms, jitter: 30ms, loss: 15%, burst: 4, reorder: 5%}"}});
      INFO(std::string(mode), " ", std::string(game));
      CHECK(found == Holding("input_l"));
      CHECK(found != Holding("simulation"));
    }
  }
}

TEST_CASE("without a game only what cannot be told is unknown") {
  CHECK(causes_without_game({{"network.up.loss", "20%"}, {"netcode.input_slack", "0"}}) ==
        "input_lost");
  CHECK(causes_without_game({{"network.jitter", "30ms"}, {"netcode.input_slack", "0"}}) ==
        "input_late");
  CHECK(causes_without_game({{"events", "[{at: 5s, do: restart_round}]"}}) == "server_event");
  CHECK(causes_without_game({{"defects", "[tuning_drift]"}}) == "unknown");
}

TEST_CASE("each remedy removes nine corrections in ten") {
  const Params::value_type lossy{"network.up.loss", "20%"};
  const Params::value_type no_slack{"netcode.input_slack", "0"};
  const Params::value_type no_copies{"netcode.redundancy", "1"};
  check_remedy({lossy, no_slack}, "lost inputs: raise input_slack");
  check_remedy({lossy, no_slack, no_copies}, "raise redundancy and input_slack");
  check_remedy({lossy, no_copies, {"netcode.input_slack", "8"}}, "raise redundancy,");
  check_remedy({lossy, no_copies, {"netcode.input_mode", "queue"}}, "raise redundancy,");
  check_remedy({lossy, no_slack, {"netcode.input_rate", "20"}, {"network.up.burst", "1.5"}},
               "raise redundancy and input_slack");
  check_remedy({{"network.jitter", "30ms"}, no_slack}, "late inputs: raise input_slack");
  check_remedy({{"events", spikes}}, "auto slack learns");
  check_remedy({{"events", "[{at: 5s, for: 1s, network: {up: {latency: 900ms}}}]"}},
               "let commands queue");
  check_remedy(pushing, "player_collision=off");
}

TEST_CASE("no setting is offered for an outage or a stall") {
  for (const char* events : {"[{at: 5s, for: 1s, network: {up: {loss: 100%}}}]",
                             "[{at: 3s, for: 200ms, every: 1010ms, do: stall}]"}) {
    const RunResult run = run_cleanly(
        runner, {{"events", events}, {"netcode.input_slack", "0"}, {"netcode.input_rate", "20"}});
    REQUIRE(run.advice.size() == 1);
    CHECK(run.advice[0] == Holding("no setting"));
    CHECK(run.advice[0] != Holding("--set"));
  }
}
