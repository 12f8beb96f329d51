#include "cast/props.hpp"
#include "metrics/errors.hpp"
#include "netcode/authoritative/server/session.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

const std::string room = R"(
duration: 12s
netcode: {input_mode: queue}
network: {rtt: 20ms, jitter: 2ms}
level: {size: 20m}
clients:
  - {name: victim, script: roam}
  - {name: bystander, script: roam}
  - {name: cheat, script: idle}
)";

/// The victim is away for long enough to time out, and the room has no other slot.
const Params kept_slot{{"room.slots", "2"},
                       {"clients.cheat.join", "8s"},
                       {"events", "[{at: 2s, for: 8s, clients: victim, do: disconnect}]"}};

enum { victim, bystander, cheat };

RunResult run_with(const std::string& trick, Params more = {}, std::uint64_t seed = 1) {
  more.emplace_back("clients.cheat.cheat", trick);
  return run_cleanly(room, more, seed);
}

double of_cheat(const RunResult& run, const std::string& metric) {
  return run.clients[cheat].metrics[metric];
}

const Params unguarded{{"netcode.safeguards", "off"}};

/// A cheat that plays differently changes what the others see, but must not change their service.
void check_undisturbed(const RunResult& run, const RunResult& honest) {
  for (const int client : {victim, bystander}) {
    for (const std::string metric :
         {"inputs.missed", "inputs.rate", "inputs.latency.max", "snapshots.rate",
          "snapshots.gap.max", "rtt.max", "prediction.error.max", "prediction.resets",
          "interpolation.delay.max", "sessions.slots_lost", "refused.rate"}) {
      CAPTURE(metric);
      CHECK(run.clients[client].metrics[metric] == honest.clients[client].metrics[metric]);
    }
  }
}

}  // namespace

TEST_CASE("no cheat disturbs the others or raises a divergence") {
  for (const std::string mode : {"tick", "queue"}) {
    const Params params{{"netcode.input_mode", mode}};
    const RunResult honest = run_with("none", params);
    for (const std::string trick :
         {"speed_hack", "oversize", "flood", "backdated_shots", "garbage", "forged_key"}) {
      CAPTURE(mode);
      CAPTURE(trick);
      check_undisturbed(run_with(trick, params), honest);
    }
  }
}

TEST_CASE("a clock at twice the speed gains nothing but for the command credit") {
  CHECK(of_cheat(run_with("speed_hack"), "link.up.sent") > 2 * 600);
  CHECK(of_cheat(run_with("speed_hack"), "inputs.rate") == near(60, 0.005));
  CHECK(of_cheat(run_with("speed_hack", unguarded), "inputs.rate") == near(120, 0.005));
  const Params by_tick{{"netcode.input_mode", "tick"}, unguarded[0]};
  CHECK(of_cheat(run_with("speed_hack", by_tick), "inputs.rate") == near(60, 0.005));
}

TEST_CASE("every datagram of a message over 4 kB is refused") {
  const RunResult run = run_with("oversize");
  CHECK(of_cheat(run, "refused.oversize") == near(of_cheat(run, "link.up.sent") - 600, 0.01));
  const RunResult control = run_with("oversize", unguarded);
  CHECK(of_cheat(control, "refused.oversize") + of_cheat(control, "refused.unreadable") == 0);
}

TEST_CASE("the server reads only three messages a tick of a flood") {
  const auto read = [](const RunResult& run) {
    return of_cheat(run, "link.up.delivered") - of_cheat(run, "refused.rate");
  };
  CHECK(read(run_with("flood")) == near(3 * 600, 0.05));
  CHECK(read(run_with("flood", unguarded)) == near(20 * 600, 0.01));
}

TEST_CASE("a backdated shot reaches back little further than an honest one") {
  const Params sniping{{"clients.cheat.script", "edge_shot"}, {"netcode.snapshot_rate", "60"}};
  const double honest = of_cheat(run_with("none", sniping), "shots.rewind.max");
  const RunResult run = run_with("backdated_shots", sniping);
  CHECK(of_cheat(run, "shots.clamped") == 1);
  CHECK(of_cheat(run, "shots.rewind.max") < honest + 2.0 / 60);
  CHECK(of_cheat(run, "shots.disagreed") > 0.3);

  const RunResult control =
      run_with("backdated_shots", {sniping[0], sniping[1], {"netcode.rewind_clamp", "off"}});
  CHECK(of_cheat(control, "shots.rewind.max") > honest + 0.08);
  CHECK(of_cheat(control, "shots.disagreed") == 0);
}

TEST_CASE("a token that is wrong by one bit does not take a kept slot and the real one does") {
  const RunResult run = run_with("forged_token", kept_slot);
  CHECK(run.clients[victim].metrics["sessions.timeouts"] == 1);
  CHECK(of_cheat(run, "refused.token") > 20);
  CHECK(of_cheat(run, "inputs.rate") == 0);
  Params alone = kept_slot;
  alone[1] = {"clients", "[{name: victim, script: roam}, {name: bystander, script: roam}]"};
  check_undisturbed(run, run_cleanly(room, alone));
  CHECK(of_cheat(run_with("stolen_token", kept_slot), "inputs.rate") > 20);
}

TEST_CASE("a key that is wrong by one bit gives no order and the real one does") {
  CHECK(of_cheat(run_with("forged_key"), "refused.order") == near(20, 0.06));
  const RunResult control = run_with("stolen_key");
  CHECK(control.clients[victim].metrics["snapshots.rate"] == 0);
  CHECK(control.clients[bystander].metrics["prediction.resets"] > 0);
}

TEST_CASE("garbage under a good checksum gains no speed and no rewind") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const RunResult run = run_with("garbage", {}, seed);
    CHECK(of_cheat(run, "refused.unreadable") > 100);
    // All that the credit can ever give is half a second's commands.
    CHECK(of_cheat(run, "inputs.rate") < 64);
    CHECK_FALSE(of_cheat(run, "shots.rewind.max") > 0.201);
  }
}

TEST_CASE("a cheat that needs a victim is refused without one") {
  CHECK_THROWS_WITH_AS(scenario_of("clients: [{cheat: forged_token}]"),
                       doctest::Contains("needs a victim"), InputError);
}

TEST_CASE("withholding or inventing acknowledgements buys no rewind") {
  const Scenario scenario = scenario_of(room);
  const RoomFormat format(Props(scenario, 1).game->schema(), scenario.tick_rate, scenario.netcode);
  Connection connection(format, 1, Hello{});
  connection.acknowledge({.newest = 66}, 1s);
  connection.acknowledge({.newest = 66, .snapshot_age = INT32_MIN}, 1s);
  CHECK(connection.honest_age() == Time{});
  connection.acknowledge({.newest = 66, .snapshot_age = 2}, 1s);
  CHECK(connection.honest_age() > 100ms);
}
