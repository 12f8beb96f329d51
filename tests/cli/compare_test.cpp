#include "cli/shell.hpp"

using namespace laglab;

namespace {

struct CompareShell : Shell {
  CompareShell() {
    write("near.yaml", "{duration: 4s, network: {latency: 20ms, jitter: 5ms}}");
    write("far.yaml", "{duration: 4s, seed: 500, network: {latency: 60ms, jitter: 5ms}}");
  }

  /// The row of one metric in what the command prints.
  std::string row(const std::string& command, const std::string& metric = "rtt.mean") const {
    return run(command + " | grep '^" + metric + " '").out;
  }
};

}  // namespace

TEST_CASE("two scenarios are paired over 20 seeds with the first as the base") {
  const CompareShell shell;
  const Outcome outcome = shell.run("laglab compare near.yaml far.yaml");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Holding("far against near, 20 seeds"));
  CHECK(outcome.err.empty());
  CHECK(shell.row("laglab compare near.yaml far.yaml --seeds 10") == Holding("worse"));
  CHECK(shell.row("laglab compare far.yaml near.yaml --seeds 10") == Holding("better"));
}

TEST_CASE("a scenario is identical to itself") {
  const CompareShell shell;
  const Outcome outcome = shell.run("laglab compare near.yaml near.yaml --seeds 10 --metric rtt");
  CHECK(outcome.out == Holding("near.yaml (2): near against near.yaml: near, 10 seeds"));
  CHECK(outcome.out == Holding("\n5 identical\n"));
}

TEST_CASE("too few seeds show nothing and the number that it asks for is enough") {
  const CompareShell shell;
  const std::string command =
      "laglab compare near.yaml --vary network.latency=20ms,60ms --metric rtt.mean --seeds ";
  CHECK(shell.run(command + "5").out == Holding("at least 6 are needed"));
  CHECK(shell.row(command + "5") == Holding("~"));
  CHECK(shell.row(command + "6") == Holding("worse"));
}

TEST_CASE("saved results and shards compare as their scenarios do") {
  const CompareShell shell;
  shell.run(R"(
for s in near far; do laglab run $s.yaml --seed 3 --seeds 10 --json $s.json; done
for i in 1 2; do laglab run near.yaml far.yaml --seed 3 --seeds 10 --shard $i/2 --json $i.json; done)");
  const std::string fresh = shell.run("laglab compare near.yaml far.yaml --seed 3 --seeds 10").out;
  REQUIRE(fresh == Holding("10 seeds"));
  for (const std::string sides :
       {"near.json far.json", "near.json far.yaml", "near.yaml far.json", "2.json 1.json"}) {
    CAPTURE(sides);
    CHECK(shell.run("laglab compare " + sides).out == fresh);
  }
}

TEST_CASE("a comparison is the same for any number of jobs and survives saving") {
  const CompareShell shell;
  // Without prediction one side has no samples of its error.
  const std::string command = "laglab compare near.yaml --vary netcode.prediction=on,off --seeds 4";
  const Outcome fresh = shell.run(command + " --jobs 1 --json a.json");
  REQUIRE(fresh.out == Holding("on one side only"));
  CHECK(shell.run(command + " --jobs 3 --json -").out == shell.read("a.json"));
  CHECK(shell.run("laglab report a.json").out == fresh.out);
}

TEST_CASE("a page and Markdown hold the comparison whether it is fresh or saved") {
  const CompareShell shell;
  shell.run(R"(
laglab compare near.yaml far.yaml --seeds 10 --json a.json --html a.html --markdown a.md
laglab report a.json --html b.html --markdown b.md)");
  for (const std::string page : {"a.html", "b.html"}) {
    CHECK(shell.read(page) == Holding("far against near, 10 seeds"));
    CHECK(shell.read(page) == Holding("Timelines"));
  }
  CHECK(shell.read("b.md") == shell.read("a.md"));
  CHECK(shell.row("sed 's/[|`*]//g; s/^ *//' a.md") == Holding("worse"));
}

TEST_CASE("a failed gate fails a comparison") {
  const CompareShell shell;
  const Outcome outcome =
      shell.run("laglab compare near.yaml far.yaml --seeds 2 --set 'gates=[rtt.mean<=100ms]'");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == Holding("95% interval"));
  CHECK(outcome.out == Holding("reproduce: laglab run far.yaml"));
}

TEST_CASE("what cannot be compared is refused") {
  const CompareShell shell;
  shell.run("laglab run near.yaml --json near.json; laglab run far.yaml --json far.json");
  const auto error = [&](const std::string& rest) {
    return shell.error_of("laglab compare " + rest);
  };
  CHECK(error("near.yaml") == Holding("or --vary"));
  CHECK(error("near.yaml absent.yaml") == Holding("absent.yaml"));
  CHECK(error("near.json far.json") == Holding("they share 0"));
  CHECK(error("near.json near.json --set duration=9s") == Holding("only saved results"));
  CHECK(error("near.json far.yaml --json near.json") == Holding("would overwrite"));
  CHECK(error("near.yaml far.yaml --metric rtt.men") == Holding("rtt.mean"));
  CHECK(error("near.yaml far.yaml --trace t.json --trace-window 9s..") == Holding("no run lasts"));
}
