#include "cli/shell.hpp"

using namespace laglab;

namespace {

struct BaselineShell : Shell {
  BaselineShell() {
    write("s.yaml", "{duration: 4s, seed: 7, clients: 2, network: {latency: 20ms}}");
    REQUIRE(run("laglab run s.yaml --seeds 2 --save-baseline base.json").status == 0);
  }

  Outcome check(const std::string& options) const {
    return run("laglab run s.yaml --baseline base.json " + options);
  }
};

const std::string slower = "--set network.latency=60ms ";

}  // namespace

TEST_CASE("an unchanged or improved scenario passes its baseline") {
  const BaselineShell shell;
  const Outcome same = shell.check("--seeds 2 --tolerance 0");
  CHECK(same.status == 0);
  CHECK(same.out == Holding("no regression in 2 runs against base.json"));
  CHECK(shell.check("--set network.latency=15ms").status == 0);
}

TEST_CASE("a regression names its metric and scenario and seed and the changed setting") {
  const BaselineShell shell;
  const Outcome outcome = shell.check(slower + "--seed 8");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == Holding("s, network.latency=60ms: worse than the baseline"));
  CHECK(outcome.out == Holding("FAIL  rtt.mean: 120"));
  CHECK(outcome.out == Holding("(seed 8"));
  CHECK(outcome.out == Holding("has other settings"));
  CHECK(shell.check(slower + "--json -").err == Holding("FAIL  rtt.mean"));
}

TEST_CASE("the tolerance decides") {
  const BaselineShell shell;
  const std::string only_rtt = slower + "--tolerance '*=off' --tolerance rtt.mean=";
  CHECK(shell.check(only_rtt + "90ms").status == 0);
  CHECK(shell.check(only_rtt + "70ms").status == 1);
  CHECK(shell.error_of("laglab run s.yaml --tolerance 5%") == Holding("needs --baseline"));
}

TEST_CASE("what the baseline lacks is said and checking nothing fails") {
  const BaselineShell shell;
  shell.write("new.yaml", "duration: 3s");
  const Outcome outcome = shell.check("new.yaml");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Holding("The baseline lacks 'new'"));
  CHECK(shell.check("--seed 99").status == 1);
  CHECK(shell.error_of("laglab run s.yaml --baseline absent.json") == Holding("--save-baseline"));
}

TEST_CASE("a baseline is replaced only when that is asked for") {
  const BaselineShell shell;
  const std::string before = shell.read("base.json");
  CHECK(before.find("detail") == std::string::npos);
  shell.run("ln -s base.json link.json");
  for (const std::string path : {"base.json", "./base.json", "link.json"}) {
    CHECK(shell.error_of("laglab run s.yaml --baseline base.json --json " + path) ==
          Holding("would overwrite the baseline"));
  }
  CHECK(shell.error_of("laglab run s.yaml --save-baseline base.json --json base.json") ==
        Holding("both write"));
  CHECK(shell.error_of("laglab run s.yaml --save-baseline s.yaml") == Holding("would overwrite"));
  CHECK(shell.error_of("laglab run s.yaml --save-baseline no/b.json", 3) == Holding("no/b.json"));
  CHECK(shell.check(slower).status == 1);
  CHECK(shell.read("base.json") == before);

  CHECK(shell.check(slower + "--save-baseline base.json").status == 1);
  CHECK(shell.check(slower).status == 0);
}

TEST_CASE("a partial result never replaces a baseline") {
  const BaselineShell shell;
  const std::string before = shell.read("base.json");
  const Outcome outcome = shell.run(R"(
laglab run s.yaml --json - | sed '1s/"format": 1,/& "partial": true,/' >cut.json
laglab report cut.json --save-baseline base.json)");
  CHECK(outcome.status == 1);
  CHECK(outcome.err == Holding("no baseline is saved"));
  CHECK(shell.read("base.json") == before);
}

TEST_CASE("report judges and saves merged shards as run does the whole") {
  const BaselineShell shell;
  const Outcome whole = shell.check(slower + "--seeds 2 --json a.json --save-baseline a-base.json");
  shell.run("for i in 1 2; do laglab run s.yaml --seeds 2 --shard $i/2 --json $i.json " + slower +
            "; done");
  const Outcome merged = shell.run(
      "laglab report 1.json 2.json --baseline base.json --json b.json --save-baseline b-base.json");
  CHECK(merged.status == 1);
  CHECK(merged.out == whole.out);
  CHECK(shell.read("b.json") == shell.read("a.json"));
  CHECK(shell.read("b-base.json") == shell.read("a-base.json"));
  CHECK(shell.run("laglab report a.json").out == whole.out);
  CHECK(shell.error_of("laglab run s.yaml --shard 1/2 --baseline base.json") == Holding("report"));
}
