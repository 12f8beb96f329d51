#include "cli/shell.hpp"

using namespace laglab;

namespace {

struct StudyShell : Shell {
  StudyShell() {
    write("s.yaml", R"(
duration: 5s
clients: 2
network: {latency: 30ms, jitter: 20ms}
netcode: {input_slack: 0}
events: [{at: 3s, for: 200ms, network: {loss: 100%}}]
matrix:
  network.loss: [0%, 10%]
gates: [inputs.missed <= 35%]
)");
  }
};

}  // namespace

TEST_CASE("the result is the same for any number of jobs and any sharding") {
  const StudyShell shell;
  const std::string study = "laglab run s.yaml --seeds 7 --vary netcode.redundancy=1,8 ";
  shell.run(study + "--jobs 1 --json one.json");
  shell.run(study + "--jobs 5 --json five.json");
  REQUIRE(shell.read("one.json").size() > 10'000);
  CHECK(shell.read("one.json") == shell.read("five.json"));
  for (const std::string count : {"1", "3", "30"}) {
    shell.run("rm -f part-*; for i in $(seq " + count + "); do " + study + "--shard $i/" + count +
              " --json part-$i.json; done; laglab report part-*.json --json all.json");
    CHECK(shell.read("all.json") == shell.read("one.json"));
  }
}

TEST_CASE("shards run by GNU Parallel merge into exactly the unsharded result") {
  const StudyShell shell;
  const Outcome outcome = shell.run(R"(
export PARALLEL_HOME=$PWD
study='laglab run s.yaml --seeds 5'
$study --json whole.json --csv whole.csv --junit whole.xml --markdown whole.md
parallel $study --jobs 1 --shard {}/4 --json shard-{}.json ::: 1 2 3 4
laglab report shard-*.json --json all.json --csv all.csv --junit all.xml --markdown all.md)");
  // Some seeds fail the gate, so failures are merged too.
  REQUIRE_MESSAGE(outcome.status == 1, outcome.err);
  for (const std::string kind : {".json", ".csv", ".xml", ".md"}) {
    REQUIRE(!shell.read("whole" + kind).empty());
    CHECK(shell.read("all" + kind) == shell.read("whole" + kind));
  }
}

TEST_CASE("the progress bar moves within one run and fits the terminal") {
  const Shell shell;
  shell.write("slow.yaml", "duration: 30d");
  const auto on_terminal = [&](const std::string& columns) {
    return shell
        .run("TERM=xterm script -qc 'stty cols " + columns +
             "; timeout --foreground -s INT 1 laglab run slow.yaml' /dev/null </dev/null")
        .out;
  };
  CHECK(on_terminal("80") == Holding("\r\x1b[K[" + std::string(30, '.') + "] 0/1 run, "));
  CHECK(on_terminal("8") == Holding("\r\x1b[K0/1 run\r\x1b[K"));
}

TEST_CASE("a saved result gives the summary and status of the fresh one") {
  const StudyShell shell;
  const Outcome fresh =
      shell.run("laglab run s.yaml --seeds 3 --set 'gates=[inputs.missed<=1%]' --json a.json");
  const Outcome saved = shell.run("laglab report a.json --json b.json");
  CHECK(fresh.status == 1);
  CHECK(saved.status == 1);
  CHECK(saved.out == fresh.out);
  CHECK(shell.read("a.json") == shell.read("b.json"));
}

TEST_CASE("a shard that is missing or doubled or foreign is refused") {
  const StudyShell shell;
  shell.run(R"(
for i in 1 2 3; do laglab run s.yaml --seeds 3 --shard $i/3 --json $i.json; done
laglab run s.yaml --seeds 3 --seed 9 --shard 2/3 --json other.json
laglab run s.yaml --json whole.json
cp 1.json copy.json; head -c 3000 3.json >cut.json)");
  const auto says = [&](const std::string& files, const std::string& words) {
    const std::string error = shell.error_of("laglab report " + files);
    CHECK_MESSAGE(error.find(words) != std::string::npos, error);
  };
  says("1.json 3.json", "shard 2/3 is missing");
  says("1.json 2.json", "shard 3/3 is missing");
  says("1.json 2.json 3.json copy.json", "shard 1/3 is given twice");
  says("1.json other.json 3.json", "'other.json' is not a shard of the same study");
  says("whole.json 1.json 2.json 3.json", "'whole.json' is not a shard of the same study");
  says("1.json 2.json cut.json", "cut.json: not whole JSON");
  says("s.yaml", "give a file that --json wrote");
}

TEST_CASE("an interrupt keeps the finished runs and marks them as partial") {
  const Shell shell;
  shell.write("quick.yaml", "duration: 3s");
  shell.write("slow.yaml", "{duration: 30d, clients: 20}");
  const Outcome outcome = shell.run(
      "timeout --preserve-status -s INT 2 laglab run quick.yaml slow.yaml --jobs 1 --json r.json");
  CHECK(outcome.status == 130);
  const std::string json = shell.read("r.json");
  CHECK(json.find("\"partial\": true") != std::string::npos);
  CHECK(json.find("\"scenario\": \"quick\"") != std::string::npos);
  CHECK(json.find("\"scenario\": \"slow\"") == std::string::npos);
  CHECK(shell.run("laglab report r.json").status == 1);
}
