// What a user's netcode is told, and what is made of its reports.
#include "metrics/errors.hpp"
#include "netplug/mock.hpp"

using namespace laglab;

namespace {

const Params chatter{{"tick", "if (!isServer) node.send(-1, Buffer.alloc(12))"}};

RunResult run_mock(const Params& handlers, const std::string& rest = "",
                   const std::string& traits = "") {
  return simulate(scenario_of(mock_yaml(handlers, rest, traits)), 1);
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("with no observations there are link figures and nothing else") {
  const RunResult run = run_cleanly(mock_yaml(chatter));
  CHECK(run.metrics["bandwidth.up.wire"] == near(60 * (12 + 28), 0.01));
  for (const std::string& name : *run.metrics.names) {
    CAPTURE(name);
    if (!name.starts_with("link.") && !name.starts_with("bandwidth."))
      CHECK(std::isnan(run.metrics[name]));
  }
}

TEST_CASE("a gate on what is not reported fails and names the call") {
  const RunResult run =
      run_mock({{"tick", "if (input) node.predicted(tick, {x: 0, y: 0})"}},
               "gates: [prediction.resets == 0, shots.fired == 0, custom.typo == 0]");
  CHECK(std::ranges::count(run.gates, true, &GateResult::passed) == 0);
  REQUIRE(run.advice.size() == 3);
  CHECK(run.advice[0].ends_with("never reported `ran`"));
  CHECK(has(run.advice[1], "not measured"));
  CHECK(has(run.advice[2], "`count`"));
}

TEST_CASE("known errors are measured as they were planted") {
  const RunResult run = run_cleanly(
      mock_yaml({{"tick",
                  "if (isServer) { node.placed(tick, 7, {x: tick / 10, y: 0}); "
                  "if (tick % 3 == 0) node.send(0, Buffer.from('' + tick)); return } "
                  "node.predicted(tick, {x: 1, y: 0}); node.predicted(tick, {x: 9, y: 9}); "
                  "node.reconciled(tick, tick % 2 * 0.5, false); "
                  "if (tick % 4) node.send(-1, Buffer.from('' + tick)); "
                  "if (state.tick > 3) node.drew(state.tick - 0.5, 7, {x: (state.tick - 0.5) / 10, "
                  "y: 0.02})"},
                 {"receive",
                  "if (isServer) node.ran(from, +bytes.toString(), false, {x: 1, y: 0.25}); "
                  "else node.took(state.tick = +bytes.toString())"}},
                "network: {latency: 30ms}", "prompt"));
  CHECK(run.metrics["prediction.error.max"] == near(0.25, 1e-6));
  CHECK(run.metrics["inputs.latency.max"] == near(0.03, 1e-6));
  CHECK(run.metrics["inputs.missed"] == near(0.25, 0.03));
  CHECK(run.metrics["corrections.rate"] == near(30, 0.02));
  CHECK(run.metrics["snapshots.gap.max"] == near(0.05, 1e-6));
  CHECK(run.metrics["interpolation.error.mean"] == near(0.02, 1e-3));
}

TEST_CASE("a prompt netcode answers at once and a polled one waits for a tick") {
  const Params ping{
      {"start", "if (!isServer) node.wakeAt(node.now + 1.5e9)"},
      {"wake", "state.sent = node.now; node.send(-1, [1])"},
      {"receive", "isServer ? node.send(from, bytes) : node.rtt(node.now - state.sent)"}};
  const std::string link = "network: {latency: 21ms}";
  CHECK(run_mock(ping, link, "prompt, timers").metrics["rtt.max"] == near(0.042, 1e-6));
  CHECK(run_mock(ping, link, "timers").metrics["rtt.max"] > 0.049);
}

TEST_CASE("batches change nothing that the code sees or that is measured") {
  const Params echo{
      {"tick",
       "if (input) { node.predicted(tick, {x: input.forward, y: 0}); node.send(-1, Buffer.from('' "
       "+ tick)) }"},
      {"receive",
       "node.sample('wait', node.now - arrival); const n = +bytes.toString(); "
       "if (!isServer) node.took(n); else if (n > (state[from] ?? -1)) { "
       "node.ran(from, state[from] = n, false, {x: 0, y: 0}); node.send(from, bytes) }"}};
  const std::string rest = R"(
clients: 3
network: {latency: 60ms, jitter: 10ms, loss: 10%, reorder: 10%, duplicate: 5%}
events:
  - {at: 1.5s, for: 300ms, network: {latency: 12ms}}
  - {at: 2s, for: 200ms, clients: client-2, do: stall})";
  const RunResult batched = run_mock(echo, rest);
  const RunResult single = run_mock(echo, rest, "timers");
  CHECK(batched.metrics["prediction.error.mean"] > 0);
  for (const std::string& name : *single.metrics.names) {
    CAPTURE(name);
    if (!std::isnan(single.metrics[name])) CHECK(batched.metrics[name] == single.metrics[name]);
  }
  const RunResult thrown =
      run_mock({{"tick", "if (isServer && tick == 77) process.exit(3)"}}, rest);
  REQUIRE(divergence_names(thrown) == "exit");
  CHECK(thrown.divergences[0].tick == 77);
  CHECK(divergence_names(run_mock({{"tick", "node.wakeAt(node.now + 1)"}}, rest)) == "bad_call");
}

TEST_CASE("custom metrics leave out the warm-up and can be gated") {
  const RunResult run =
      run_mock({{"tick", "isServer ? node.count('ticks') : node.sample('own', node.address + 1)"}},
               "clients: 2\ngates: [custom.ticks == 120, custom.own.max <= 1]");
  CHECK(run.gates[0].passed);
  CHECK(!run.gates[1].passed);
  CHECK(run.gates[1].client == "client-2");
  CHECK(run.metrics["custom.own.mean"] == near(1.5, 0.01));
}

TEST_CASE("timed events reach the code") {
  const RunResult run =
      run_mock({chatter[0], {"start", "node.count('starts')"}, {"event", "node.count(name)"}}, R"(
clients: 4
events:
  - {at: 1.2s, for: 500ms, clients: client-1, do: disconnect}
  - {at: 1.2s, for: 1s, clients: client-2, do: stall}
  - {at: 2s, clients: client-3, do: leave}
  - {at: 1.5s, clients: client-4, do: kick}
  - {at: 1.5s, do: restart_round}
  - {at: 2.5s, for: 100ms, do: restart_server})",
               "kicks, rounds");
  CHECK(divergence_names(run) == "");
  for (const std::string name :
       {"disconnect", "reconnect", "leave", "kick", "restart_round", "starts"})
    CHECK(run.metrics["custom." + name] == 1);
  CHECK(run.clients[0].metrics["link.up.sent"] == near(90, 0.03));
  CHECK(run.clients[1].metrics["link.up.sent"] == near(60, 0.03));
  CHECK(run.clients[2].metrics["link.up.sent"] == near(60, 0.03));
}

TEST_CASE("an event that the code cannot carry out is refused") {
  CHECK_THROWS_AS(run_mock({}, "events: [{at: 1s, do: kick}]"), InputError);
  CHECK_THROWS_AS(
      run_mock({}, "clients: 2\nevents: [{at: 1s, for: 1s, do: stall_server}]", "peers"),
      InputError);
}

TEST_CASE("peers' checksums are compared") {
  const RunResult run = run_mock(
      {{"tick",
        "node.checksum(tick, tick >= 70 ? node.address : 5); node.frame(tick % 4 == 0, 3)"}},
      "clients: 2", "peers");
  REQUIRE(divergence_names(run) == "desync");
  CHECK(run.divergences[0].tick == 70);
  CHECK(run.metrics["stalls.share"] == near(0.25, 0.02));
  CHECK(run.metrics["rollback.depth.mean"] == 3);
}

TEST_CASE("a setting that is never read fails the run") {
  const RunResult run = run_mock({{"tikc", "1"}});
  REQUIRE(divergence_names(run) == "unread_setting");
  CHECK(has(run.divergences[0].message, "did you mean 'tick'"));
}

TEST_CASE("misbehaviour is named with its tick") {
  const Params faults{
      {"node.placed(tick, 0, {x: NaN, y: 0})", "bad_report"},
      {"node.took(tick)", "bad_report"},
      {"node.count('Bad-name')", "bad_report"},
      {"node.send(1, [1])", "bad_address"},
      {"node.send(0, Buffer.alloc(65508))", "oversize_datagram"},
      {"node.wakeAt(node.now - 1)", "time_went_backwards"},
      {"for (const t of [9, 8]) node.placed(t, 0, {x: 0, y: 0})", "time_went_backwards"},
      {"for (let i = 0; i < 1e5; i++) node.send(0, [1])", "runaway"},
      {"node.fail('no')", "code_failed"},
      {"require('fs').writeSync(1, 'a log ')", "malformed_line"},
      {"process.exit(0)", "exit"},
      {"process.kill(process.pid, 'SIGKILL')", "crash"}};
  for (const auto& fault : faults) {
    CAPTURE(fault.first);
    const RunResult run =
        run_mock({{"tick", "if (isServer && tick == 77) {" + fault.first + "}"}}, "", "timers");
    REQUIRE(divergence_names(run) == fault.second);
    CHECK(run.divergences[0].tick == 77);
    CHECK(!run.passed);
  }
}
