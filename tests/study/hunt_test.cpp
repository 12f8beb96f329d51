#include "study/hunt.hpp"

#include <set>

#include "scenario/matrix.hpp"
#include "study/hunt_tree.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

HuntQuestion question_of(const std::string& yaml, const PlanOptions& options = {.seeds = 50},
                         const HuntBounds& bounds = {}) {
  return hunt_question(read_scenario_text(yaml, "test.yaml"), options, bounds);
}

std::vector<Scenario> draws_of(const HuntQuestion& question) {
  std::vector<Scenario> draws;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    draws.push_back(build_scenario(draw_scenario(question.base, question.bounds, seed)));
  }
  return draws;
}

/// The smallest scenario, read back from its text.
Scenario smallest_of(const HuntAnswer& answer) {
  return scenario_of(source_yaml(answer.shrunk.value().specimen.source));
}

}  // namespace

TEST_CASE("draws keep within their bounds and every timed fault ends in time to recover") {
  const HuntQuestion question = question_of(
      "{duration: 20s, clients: 3, matrix: {tick_rate: [30, 60]}}",
      {.overrides = {{"network.jitter", "1ms"}}, .axes = {read_axis("network.loss", "1..5%")}},
      {.fault_count = parse_range("", "0..2"), .fault_length = parse_range("", "100..300ms")});
  std::set<double> tick_rates;
  std::set<std::size_t> event_counts;
  std::set<Action> actions;
  for (const Scenario& draw : draws_of(question)) {
    tick_rates.insert(draw.tick_rate.hertz());
    event_counts.insert(draw.events.size());
    const LinkPatch link = draw.network.patch(Direction::up);
    CHECK(link.jitter == Time(1ms));
    CHECK((link.loss >= 0.01 && link.loss <= 0.05));
    for (const Event& event : draw.events) {
      actions.insert(event.action);
      CHECK(event.network.patch(Direction::down).loss.value_or(0) <= 0.05);
      CHECK(event.at >= draw.warmup);
      CHECK((event.action == Action::restart_round ||
             (event.duration >= 100ms && event.duration <= 300ms)));
      CHECK(event.at + event.length() + recovery_span <= draw.duration);
    }
  }
  CHECK(tick_rates == std::set<double>{30, 60});
  CHECK(event_counts == std::set<std::size_t>{0, 1, 2});
  CHECK(actions.contains(Action::stall));
}

TEST_CASE("each kind of fault makes valid events and timed-only leaves the link alone") {
  const std::string yaml = "{clients: 2, network: {rtt: 80ms}}";
  const LinkLayer own = scenario_of(yaml).network;
  for (const std::string& kind : fault_kind_names()) {
    CAPTURE(kind);
    std::size_t events = 0;
    for (const Scenario& draw :
         draws_of(question_of(yaml, {}, {.fault_kinds = {kind}, .timed_only = true}))) {
      CHECK(draw.network == own);
      events += draw.events.size();
    }
    CHECK(events > 200);
  }
  CHECK_FALSE(draws_of(question_of(yaml))[0].network == own);
}

TEST_CASE("a long gap shrinks to one client and one outage that is just long enough") {
  const HuntAnswer answer =
      hunt(question_of(
               "{duration: 30s, clients: 4, gates: [rtt.mean <= 9s, snapshots.gap.max <= 900ms]}"),
           {});
  const Scenario small = smallest_of(answer);
  CHECK(small.clients.size() == 1);
  CHECK(small.duration <= 6s);
  CHECK(small.network == LinkLayer{});
  REQUIRE(small.events.size() == 1);
  CHECK(small.events[0].duration <= 1s);
  const RunResult run = simulate(small, small.seed);
  CHECK(run.digest == answer.shrunk->specimen.run.digest);
  REQUIRE(run.gates.size() == 1);
  CHECK(run.gates[0].check == "snapshots.gap.max <= 900ms");
  CHECK_FALSE(run.gates[0].passed);
}

TEST_CASE("shrinking does not end in a scenario that fails only for being short") {
  // On a perfect link 10s deliver about 500 datagrams, and 5s would fail with no fault at all.
  const HuntAnswer answer =
      hunt(question_of("{duration: 10s, gates: [link.up.delivered >= 400]}"), {});
  Scenario small = smallest_of(answer);
  CHECK_FALSE(simulate(small, small.seed).passed);
  small.network = {};
  small.events = {};
  CHECK(simulate(small, small.seed).passed);
}

TEST_CASE("a divergence comes before a gate and is the thing that is kept") {
  const Scenario scenario = scenario_of("{duration: 3s, gates: [rtt.mean >= 1s]}");
  RunResult run = simulate(scenario, 1);
  run.divergences.push_back({.name = "desync"});
  CHECK(failures_of(scenario, run) ==
        std::vector<Failure>{{true, "desync"}, {false, "rtt.mean >= 1s"}});
  const ScenarioSource source = read_scenario_text("{duration: 3s, gates: [rtt.mean >= 1s]}", "t");
  CHECK(reproduce(source, {false, "rtt.mean >= 1s"}).has_value());
  CHECK_FALSE(reproduce(source, {true, "desync"}).has_value());
}

TEST_CASE("a client behind a dead link is no find") {
  const HuntAnswer answer =
      hunt(question_of("duration: 5s", {.overrides = {{"network.loss", "100%"}}, .seeds = 5},
                       {.fault_count = parse_range("", "0")}),
           {});
  CHECK_FALSE(answer.found.has_value());
  CHECK(answer.unjudged == 5);
}
