// `explain`, and how every format shows expected failures, remedies and the optional groups.
#include "cli/shell.hpp"

using namespace laglab;

namespace {

std::string defect_file(const std::string& name) {
  return shell_quote(LAGLAB_SOURCE_DIR "/scenarios/defects/" + name + ".yaml");
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "explain shows the datagram that lost an input") {
  write("a.yaml",
        "{duration: 6s, network: {rtt: 80ms, up: {loss: 20%}}, netcode: {input_slack: 0}}");
  const Outcome outcome = run("laglab explain a.yaml --worst 2");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Holding("cause input_lost, at tick"));
  CHECK(outcome.out == Holding("dropped by loss  <- first to carry the input"));
  CHECK(outcome.out == Holding("Correction 2"));
  CHECK(outcome.out != Holding("Correction 3"));
  CHECK(outcome.out == Holding("follow lost inputs: raise input_slack"));
  CHECK(run("laglab explain a.yaml --vary network.up.loss=0%,20%,0.1%").out ==
        Holding("network.up.loss=20%, seed 1"));
  CHECK(error_of("laglab explain a.yaml --worst many") == Holding("--worst"));
}

TEST_CASE_FIXTURE(Shell, "explain names the field and the drawing and the divergence") {
  CHECK(run("laglab explain " + defect_file("one-sided-rounding")).out ==
        Holding("field velocity_x: client "));
  const std::string drawing = run("laglab explain " + defect_file("snap-back-frame")).out;
  CHECK(drawing == Holding("No corrections"));
  CHECK(drawing == Holding("cause drawing"));
  const Outcome diverged =
      run("laglab explain --set 'expect=[]' " + defect_file("rng-in-predicted-tick"));
  CHECK(diverged.status == 1);
  CHECK(diverged.out == Holding("First divergence: rng_draws, client player"));
}

TEST_CASE_FIXTURE(Shell, "every format tells an expected failure from one that did not come") {
  const std::string planted = "laglab run " + defect_file("rng-in-predicted-tick");
  const Outcome met = run(planted + " --json met.json");
  const Outcome unmet = run(planted + " --set 'defects=[]' --json unmet.json");
  CHECK(met.status == 0);
  CHECK(unmet.status == 1);
  CHECK(run("laglab report met.json").status == 0);
  CHECK(run("laglab report met.json --json -").out == read("met.json"));
  CHECK(run("laglab report unmet.json --json -").out == read("unmet.json"));
  for (const std::string format : {"", " --markdown -", " --junit -", " --html -"}) {
    CAPTURE(format);
    const std::string good = run("laglab report met.json" + format).out;
    CHECK(good == Holding("failed as expected"));
    CHECK(good == Holding("rng_draws"));
    CHECK(good != Holding("<failure"));
    const std::string bad = run("laglab report unmet.json" + format).out;
    CHECK(bad == Holding("expected to fail, but held"));
    CHECK(bad == Holding("expected, but did not happen"));
    CHECK(bad != Holding("failed as expected"));
  }
}

TEST_CASE_FIXTURE(Shell, "shots and recovery are shown only for a run that has them") {
  write("calm.yaml", "{duration: 5s, clients: 2}");
  write("fight.yaml",
        "{duration: 10s, clients: [{count: 4, script: fight}], events: [{at: 4s, for: 1s, do: "
        "stall}]}");
  for (const std::string format : {"", " --markdown -"}) {
    const std::string calm = run("laglab run calm.yaml" + format).out;
    const std::string fight = run("laglab run fight.yaml" + format).out;
    for (const char* group : {"shots", "recovery", "interpolation"}) {
      CHECK(calm != Holding(group));
      CHECK(fight == Holding(group));
    }
  }
}
