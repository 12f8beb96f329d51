#include <vector>

#include "cli/shell.hpp"

namespace laglab {
namespace {

struct Match : Shell {
  Match() {
    write("m.yaml",
          "{game: duel, model: rollback, duration: 3s, network: {latency: 50ms, loss: 5%}, "
          "clients: [{name: a}, {name: b}]}");
  }
};

TEST_CASE("a failed sync test is a result like any other") {
  const Match shell;
  CHECK(shell.run("laglab synctest m.yaml --seeds 3").status == 0);
  const Outcome failed = shell.run(
      "laglab synctest m.yaml --depth 3 --set defects=unsaved_state --json r.json --junit r.xml "
      "--html r.html --csv r.csv --markdown r.md");
  CHECK(failed.status == 1);
  CHECK(failed.out == Holding("field fighter["));
  const std::string again = "laglab synctest m.yaml --depth 3 --seed 1 --set defects=unsaved_state";
  for (const std::string& text : {failed.out, shell.run("laglab report r.json").out,
                                  shell.read("r.xml"), shell.read("r.md"), shell.read("r.html")}) {
    CHECK(text == Holding(again));
  }
  CHECK(shell.error_of("laglab report r.json --trace t.json >/dev/null") == Holding("no network"));
  CHECK(shell.error_of("laglab synctest m.yaml --depth 0") == Holding("1 to 256"));
  CHECK(
      shell.error_of("laglab synctest m.yaml --set model=authoritative --set defects=no_replay") ==
      Holding("runs only the game"));
}

TEST_CASE("the cost of a frame stays out of the result") {
  const Match shell;
  const Outcome timed = shell.run("laglab synctest m.yaml --budget 10min --json -");
  CHECK(timed.out == shell.run("laglab synctest m.yaml --json -").out);
  CHECK(timed.err == Holding("depth 8"));
  CHECK(shell.error_of("laglab synctest m.yaml --budget 5") == Holding("--budget: '5'"));
}

TEST_CASE("two peers' replays agree until one flips a bit") {
  const Match shell;
  const auto record = [&](const std::string& more) {
    return shell.run("for peer in a b; do laglab run m.yaml --record $peer --record-peer $peer " +
                     more + " >/dev/null; done; laglab replay a b");
  };
  CHECK(record("").status == 0);
  CHECK(shell.run("laglab run m.yaml --json -").out ==
        shell.run("laglab run m.yaml --record c --json -").out);
  const Outcome parted = record("--set 'events=[{at: 2s, clients: b, do: flip_bit}]'");
  CHECK(parted.status == 1);
  CHECK(parted.out == Holding("fighter[1].x is "));
  CHECK(shell.run("laglab replay a").status == 0);
  CHECK(shell.run("laglab replay b").status == 1);
  CHECK(shell.error_of("head -c 900 a >cut; laglab replay cut") == Holding("cut short after 900"));
}

TEST_CASE("a recording that cannot be made is refused before the run") {
  const Match shell;
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--record r --seeds 2", "one run"},
           {"--record r --set model=authoritative", "lockstep and rollback"},
           {"--record r --record-peer z", "no client"},
           {"--record-peer a", "needs --record"},
           {"--record -", "binary"},
           {"--record m.yaml", "would overwrite"},
           {"--record r --json r", "both write"}}) {
    CHECK(shell.error_of("laglab run m.yaml " + arguments) == Holding(cause));
  }
  CHECK(shell.error_of("laglab run m.yaml --record no/r", 3) == Holding("cannot write"));
  CHECK(shell.run("ls -A").out == "m.yaml\n");
}

}  // namespace
}  // namespace laglab
