#include "cli/shell.hpp"

using namespace laglab;

namespace {

const std::string ungated = "duration: 5s\nclients: 2\nnetwork: {latency: 20ms, loss: 5%}\n";
const std::string gated = ungated + "gates: [rtt.mean <= 100ms]\n";

struct WithScenario : Shell {
  WithScenario() { write("a.yaml", gated); }
};

}  // namespace

TEST_CASE_FIXTURE(WithScenario, "a passing run prints its table and exits 0") {
  const Outcome outcome = run("laglab run a.yaml");
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
  CHECK(outcome.out == Holding("prediction error"));
  CHECK(outcome.out == Holding("passed: 1 gate held"));
  CHECK(outcome.out != Holding("\x1b"));
}

TEST_CASE_FIXTURE(Shell, "a failed gate exits 1 and its command reproduces it") {
  for (const std::string file : {"it's $a b.yaml", "tab\there.yaml"}) {
    write(file, gated);
    const Outcome first =
        run("laglab run --set 'network.latency=90 ms' " + shell_quote(file) + " --seed 9");
    REQUIRE(first.status == 1);
    const std::string label = "reproduce: ";
    const Outcome second = run(first.out.substr(first.out.find(label) + label.size()));
    CHECK(second.status == 1);
    CHECK(second.out == first.out);
  }
}

TEST_CASE_FIXTURE(WithScenario, "the same seed gives the same JSON and another seed does not") {
  const std::string json = run("laglab run a.yaml --json -").out;
  CHECK(json.starts_with("{"));
  CHECK(run("laglab run a.yaml --json /dev/stdout").out == json);
  CHECK(run("laglab run a.yaml --seed 1 --json out.json").out == Holding("passed"));
  CHECK(read("out.json") == json);
  const std::string other = run("laglab run a.yaml --seed 2 --json -").out;
  CHECK(other.substr(other.find("\"digest\"")) != json.substr(json.find("\"digest\"")));
}

TEST_CASE_FIXTURE(WithScenario, "a failed run still writes its JSON") {
  const Outcome outcome = run("laglab run a.yaml --set network.latency=90ms --json -");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == Holding("\"passed\": false"));
  CHECK(outcome.err == Holding("rtt.mean <= 100ms"));
}

TEST_CASE_FIXTURE(Shell, "a folder means the scenarios below it in order") {
  write("suite/b.yml", ungated);
  write("suite/a/deep.yaml", gated);
  write("suite/notes.txt", "not a scenario");
  write("suite/.hidden.yaml", "not a scenario");
  const Outcome outcome = run("laglab run suite");
  CHECK(outcome.status == 0);
  CHECK(outcome.out.starts_with("deep, seed 1"));
  CHECK(outcome.out == Holding("2 runs: 1 passed, 0 failed, 1 with no gates"));
  write("suite/a/b.yaml", gated);
  CHECK(error_of("laglab run suite") == Holding("both named 'b'"));
  CHECK(error_of("mkdir empty; laglab run empty") == Holding("no .yaml"));
}

TEST_CASE_FIXTURE(WithScenario, "one bad file stops everything before it starts") {
  write("bad.yaml", "clients: 1\nnetwork:\n  los: 5%\n");
  write("out.json", "old");
  const std::string error = error_of("laglab run a.yaml bad.yaml missing.yaml --json out.json");
  CHECK(error == Holding("bad.yaml:3:3"));
  CHECK(error == Holding("did you mean 'loss'"));
  CHECK(error == Holding("missing.yaml"));
  CHECK(read("out.json") == "old");
}

TEST_CASE_FIXTURE(WithScenario, "a scenario is never overwritten") {
  write("b.yaml", gated);
  CHECK(error_of("laglab run a.yaml --json ./a.yaml") == Holding("would overwrite"));
  CHECK(error_of("laglab run --json *.yaml") == Holding("would overwrite"));
  CHECK(read("a.yaml") == gated);
}

TEST_CASE_FIXTURE(WithScenario, "a failed write exits 3 and leaves the old file whole") {
  CHECK(error_of("laglab run a.yaml --json missing/out.json", 3) == Holding("missing/out.json"));
  CHECK(error_of("laglab run a.yaml >/dev/full", 3) == Holding("standard output"));
  CHECK(error_of("laglab run a.yaml --json - >/dev/full", 3) == Holding("standard output"));
  write("out.json", "old");
  CHECK(error_of("ulimit -f 1; laglab run a.yaml --json out.json >/dev/null", 3) ==
        Holding("out.json"));
  CHECK(read("out.json") == "old");
  CHECK(file_count() == 2);
}

TEST_CASE_FIXTURE(WithScenario, "a pipe is written in place") {
  const Outcome outcome =
      run("mkfifo pipe; timeout 20 cat pipe & laglab run a.yaml --json pipe >/dev/null; wait");
  CHECK(outcome.out == Holding("\"digest\""));
  CHECK(std::filesystem::is_fifo(path("pipe")));
}

TEST_CASE_FIXTURE(WithScenario, "bad options exit 2 and name the cause") {
  for (const std::string seed : {"-1", "18446744073709551616", "1.5", "0x10", "''"}) {
    CHECK(error_of("laglab run a.yaml --seed " + seed) == Holding("--seed"));
  }
  CHECK(error_of("laglab run a.yaml --seed 1 --seed 2") == Holding("--seed"));
  CHECK(error_of("laglab run a.yaml --seed 1 --set seed=2") == Holding("keep one"));
  CHECK(error_of("laglab run a.yaml --set loss") == Holding("KEY=VALUE"));
  CHECK(error_of("laglab run a.yaml --jsno x") == Holding("did you mean '--json'"));
  CHECK(error_of("laglab run a.yaml --json") == Holding("--json"));
  CHECK(error_of("laglab run") == Holding("FILE"));
}
