#include <algorithm>

#include "cli/shell.hpp"
#include "metrics/units.hpp"
#include "report/result_reader.hpp"

using namespace laglab;

namespace {

struct SearchShell : Shell {
  SearchShell() {
    write("delay.yaml", "{duration: 4s, gates: [link.up.delay.max <= 42ms]}");
    write("gap.yaml", "{duration: 20s, clients: 3, gates: [snapshots.gap.max <= 900ms]}");
  }
};

}  // namespace

TEST_CASE("limit names the edge or says why there is none") {
  const SearchShell shell;
  const auto ends = [&](const std::string& arguments, int status, const std::string& words) {
    const Outcome outcome =
        shell.run("laglab limit delay.yaml --vary network.latency=" + arguments);
    CHECK(outcome.status == status);
    CHECK(outcome.out == Holding(words));
  };
  ends("0..100ms", 0, "limit of network.latency: the gates hold at 42ms and fail at 42.");
  ends("10..30ms", 0, "the gates never fail from 10ms to 30ms");
  ends("50..90ms", 1, "the gates fail at every value tried");
  ends("0..100ms --set 'gates.1=link.up.delay.max >= 15ms'", 0, "not monotonic");
  ends("0..100ms --set 'gates.1=link.up.delay.max >= 15ms'", 0,
       "100 ms, but fails link.up.delay.max <= 42ms");
  ends("20..100ms --vary network.up.jitter=0,10ms", 0,
       "with network.up.jitter=10ms: the gates hold at 32");
}

TEST_CASE("limit gives the same sweep for any number of jobs") {
  const SearchShell shell;
  const std::string limit = "laglab limit delay.yaml --vary network.jitter=0..90ms ";
  CHECK(shell.run(limit + "--jobs 1 --json 1.json").out ==
        shell.run(limit + "--jobs 5 --json 5.json").out);
  CHECK(shell.read("1.json") == shell.read("5.json"));
  CHECK(shell.run("laglab report 1.json").out == Holding("the room by network.jitter"));
}

TEST_CASE("the files that limit writes hold its conclusion") {
  const SearchShell shell;
  const std::string said = shell
                               .run(
                                   "laglab limit delay.yaml --vary network.latency=0..200ms --json "
                                   "r.json --html r.html --markdown r.md --junit r.xml | tail -1")
                               .out;
  REQUIRE(said == Holding("the gates hold at"));
  for (const char* file : {"r.json", "r.html", "r.md", "r.xml"})
    CHECK(shell.read(file) == Holding(said.substr(0, said.size() - 1)));
  CHECK(shell.run("laglab report r.json").out == Holding(said));
  const LimitTurn turn = read_result_file(shell.path("r.json")).limits.at(0).turns.at(0);
  CHECK(said == Holding("fail at " + spell_quantity(turn.fails_at, Unit::seconds)));
  CHECK(turn.holds_at < turn.fails_at);
}

TEST_CASE("a hunted scenario is small and fails in the same way for any number of jobs") {
  const SearchShell shell;
  const Outcome found = shell.run("laglab hunt gap.yaml --out found.yaml --jobs 1");
  const std::string text = shell.read("found.yaml");
  CHECK(found.status == 1);
  CHECK(std::count(text.begin(), text.end(), '\n') <= 10);

  const Outcome rerun = shell.run("laglab run found.yaml");
  CHECK(rerun.status == 1);
  CHECK(rerun.out == Holding("FAIL  snapshots.gap.max <= 900ms"));
  CHECK(found.out == Holding(rerun.out.substr(rerun.out.find("FAIL"))));

  CHECK(shell.run("laglab hunt gap.yaml --out found.yaml --jobs 5").out == found.out);
  CHECK(shell.run("laglab hunt gap.yaml --out - --jobs 3").out == text);
}

TEST_CASE("a hunt that finds nothing writes nothing") {
  const SearchShell shell;
  const Outcome outcome = shell.run(
      "laglab hunt gap.yaml --out found.yaml --seeds 20 --faults 1 --fault-length 50..200ms "
      "--timed-only");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "no failure in 20 runs, seeds 1 to 20\n");
  CHECK(shell.file_count() == 2);
}

TEST_CASE("a search refuses bad input before it runs") {
  const SearchShell shell;
  const auto says = [&](const std::string& command, const std::string& words, int status = 2) {
    CHECK(shell.error_of("laglab " + command, status) == Holding(words));
  };
  says("limit delay.yaml", "exactly one range");
  says("limit delay.yaml --vary network.loss=0..200%", "200%");
  says("limit delay.yaml --vary network.los=0..20%", "loss");
  says("limit delay.yaml --vary network.loss=0..20% --set network.loss=1%", "more than one");
  says("limit delay.yaml --vary network.loss=0..20% --set 'gates=[]'", "no gates");
  says("run delay.yaml --vary network.loss=0..20%", "only limit and hunt take a range");
  says("hunt gap.yaml", "needs --out");
  shell.write("notes.txt", "mine");
  says("hunt gap.yaml --out notes.txt", "would overwrite");
  says("hunt gap.yaml --out ./gap.yaml", "would overwrite");
  says("hunt gap.yaml --out delay.yaml", "would overwrite");
  says("hunt gap.yaml --out nowhere/f.yaml", "nowhere/f.yaml", 3);
  says("hunt gap.yaml --out f.yaml --fault-kinds stal", "stall");
  says("hunt gap.yaml --out f.yaml --faults 1.5", "whole numbers");
  says("hunt gap.yaml --out f.yaml --fault-length 30s", "do not fit");
  says("hunt gap.yaml --out f.yaml --vary network.loss=0..200%", "200%");
}

TEST_CASE("an interrupted search says that it is partial") {
  const Shell shell;
  shell.write("slow.yaml", "{duration: 30d, clients: 20, gates: [inputs.missed <= 1%]}");
  for (const std::string command : {"hunt --out f.yaml", "limit --vary network.loss=0..9%"}) {
    const Outcome outcome =
        shell.run("timeout --preserve-status -s INT 1 laglab " + command + " slow.yaml");
    CHECK(outcome.status == 130);
    CHECK(outcome.out == Holding("partial: "));
  }
  CHECK(shell.file_count() == 1);
}

TEST_CASE("an interrupted limit keeps the runs of a value that it had not finished") {
  const Shell shell;
  shell.write("s.yaml", "{duration: 3min, gates: [inputs.missed <= 1%]}");
  const Outcome outcome = shell.run(
      "timeout --preserve-status -s INT 2 laglab limit s.yaml --vary network.loss=0..9% "
      "--seeds 20000 --jobs 1 --csv part.csv");
  CHECK(outcome.status == 130);
  CHECK(outcome.out == Holding("interrupted after 0 values"));
  CHECK(shell.read("part.csv") == Holding("\ntrue,,s,0,1,,inputs.missed,"));
}
