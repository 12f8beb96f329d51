// Users' games through the program: consent, the same numbers as built in, and every misbehaviour.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace laglab {
namespace {

using Json = nlohmann::json;

struct Project : Shell {
  Project() {
    std::filesystem::create_directory_symlink(PLUGIN_DIR, path("lib"));
    write("in/s.yaml", "game: {plugin: ../lib/libunruly.so}\nduration: 5s\nclients: 2\n");
  }

  Outcome allowed(const std::string& command) const { return run(command + " --allow-code"); }
  Json runs_of(const std::string& options) const {
    return Json::parse(allowed("laglab run --json - " + options).out)["runs"];
  }
};

void says(const std::string& text, const std::string& part) { CHECK(text == Holding(part)); }

TEST_CASE_FIXTURE(Project, "no command opens a plug-in without consent") {
  write("plain.yaml", "duration: 3s\ngates: [inputs.missed <= 1%]\n");
  write("matrix.yaml", "matrix: {game: [arena, {plugin: lib/libunruly.so}]}\n");
  says(run("UNRULY=tell LAGLAB_ALLOW_CODE=1 laglab run in/s.yaml --json r.json").err, "it ran");
  for (const std::string command :
       {"run in/s.yaml", "check in/s.yaml", "explain in/s.yaml", "run matrix.yaml",
        "compare plain.yaml in/s.yaml", "hunt in/s.yaml --out o.yaml", "report r.json --trace -",
        "limit in/s.yaml --vary network.loss=0%..9%",
        "run plain.yaml --set 'game={plugin: lib/libunruly.so}'"}) {
    const Outcome outcome = run("UNRULY=tell LAGLAB_ALLOW_CODE=0 laglab " + command);
    CAPTURE(command);
    CHECK(outcome.status == 2);
    says(outcome.err, "libunruly.so, with all your rights");
    CHECK(outcome.err.find("it ran") == std::string::npos);
  }
  says(error_of("laglab run plain.yaml --set 'model={command: [node, a b.js]}'"),
       R"(the command ["node","a b.js"])");
}

TEST_CASE_FIXTURE(Project, "a built-in game gives the same run as a plug-in") {
  for (const std::string model : {"authoritative", "lockstep", "rollback"}) {
    CAPTURE(model);
    const std::string options = LAGLAB_SOURCE_DIR "/tests/plugin/bomber.yaml --set model=" + model;
    const Json built_in = runs_of(options)[0];
    const Json wrapped = runs_of(options + " --set 'game={plugin: lib/libwrapped_bomber.so}'")[0];
    CHECK(built_in["metrics"]["bandwidth.down.wire"] > 0);
    for (const char* part : {"digest", "metrics", "clients", "divergences", "advice", "detail"})
      CHECK_MESSAGE((wrapped.value(part, Json()) == built_in.value(part, Json())), part);
  }
}

TEST_CASE_FIXTURE(Project, "a plug-in that cannot be used is refused by name") {
  const std::string command = " laglab run in/s.yaml --allow-code ";
  says(error_of("UNRULY=abi" + command), "ABI version 99");
  says(error_of("UNRULY=bits" + command), "field input.push: bits must be 1 to 32");
  says(error_of("UNRULY=null" + command), "`step_player` is NULL");
  says(error_of("UNRULY=abort" + command), "signal 6");
  says(error_of(command + "--set game.plugin=gone.so"), "gone.so does not exist");
  says(error_of(command + "--set game.plugin=in/s.yaml"), "cannot be loaded");
  says(error_of("cc -shared -xc /dev/null -o no.so &&" + command + "--set game.plugin=no.so"),
       "no symbol laglab_game_plugin");
  says(error_of(command + "--set game.settings.grip=1"), "no setting 'grip'; it has fault");
  says(error_of(command + "--set game.settings.fault=refusal"), "not today");
  says(error_of(command + "--set game.settings.fault=capacity"), "setup->slots (2), not 3");
  says(error_of(command + "--set level.size=50m"), "not told level.size");
}

TEST_CASE_FIXTURE(Project, "a fault ends only its own run and is placed") {
  for (const auto& [fault, name] : {std::pair<std::string, std::string>{"crash", "crash"},
                                    {"exit", "crash"},
                                    {"nan", "not_a_number"},
                                    {"wide", "value_out_of_range"}}) {
    CAPTURE(fault);
    const Json runs = runs_of("in/s.yaml --seeds 3 --jobs 3 --set game.settings.fault=" + fault);
    REQUIRE(runs.size() == 3);
    CHECK(runs[0]["passed"] == true);
    CHECK(runs[2]["passed"] == true);
    CHECK(runs[1]["divergences"][0]["name"] == name);
    CHECK(runs[1]["divergences"][0]["tick"] == 200);
  }
  const std::string crash = " in/s.yaml --set game.settings.fault=crash ";
  const Outcome all = allowed("laglab run" + crash + "--seeds 2 --html h --csv c --junit j " +
                              "--markdown m --trace t.json --json r.json");
  CHECK(all.status == 1);
  says(all.out, "--seed 2 --set game.settings.fault=crash --allow-code");
  CHECK(Json::accept(read("t.json")));
  CHECK(run("laglab report r.json").status == 1);
  says(allowed("laglab explain" + crash + "--seed 2").out, "crash at tick 200");
}

TEST_CASE_FIXTURE(Project, "a value out of range is named by its table and row") {
  const Json run = runs_of("in/s.yaml --seed 2 --set game.settings.fault=wide_rock")[0];
  CHECK(run["divergences"][0]["field"] == "rock[7].age");
}

TEST_CASE_FIXTURE(Project, "a state too large to save is refused and a lack of memory is no crash" *
                               doctest::test_suite("ulimit")) {
  const std::string huge =
      "ulimit -v 400000; laglab run in/s.yaml --allow-code --jobs 1 --set model=rollback --set "
      "game.settings.fault=huge ";
  says(error_of(huge + "--set clients=32 --set netcode.max_rollback=240"),
       "past the limit of 16 GB; lower netcode.max_rollback");
  const Outcome starved = run(huge + "--set netcode.max_rollback=50 --set network.latency=1s");
  CHECK(starved.status == 3);
  says(starved.err, "out of memory");
}

TEST_CASE_FIXTURE(Project, "a crash while recording leaves the old replay and no other file") {
  write("out/m.replay", "old");
  const Outcome outcome = allowed(
      "laglab run in/s.yaml --seed 2 --set model=lockstep --set game.settings.fault=crash --record "
      "out/m.replay");
  says(outcome.out, "crash at tick");
  says(outcome.err, "no replay");
  CHECK(run("ls -A out").out == "m.replay\n");
  CHECK(read("out/m.replay") == "old");
}

TEST_CASE_FIXTURE(Project, "a hang or an interrupt leaves no process") {
  const std::string hang =
      "laglab run in/s.yaml --seed 2 --allow-code --set game.settings.fault=hang";
  const std::string survivors =
      "\nstatus=$?; read -r _ a b <said || exit 9; sleep 0.2\n"
      "grep -hs 'State:.[RS]' /proc/{$a,$b}/status >&2; exit $status";
  const Outcome hung = run(hang + " --set game.timeout=500ms 2>said" + survivors);
  CHECK(hung.status == 1);
  CHECK(hung.err.empty());
  says(hung.out, "hang at tick 200");

  const Outcome stopped = run("rm said; " + hang +
                              " 2>said &\nfor _ in {1..400}; do [ -s said ] || sleep 0.05; done\n" +
                              "kill -INT $!; wait $!" + survivors);
  CHECK(stopped.status == 130);
  CHECK(stopped.err.empty());
}

TEST_CASE_FIXTURE(Project, "what a plug-in prints stays out of the result") {
  const Outcome outcome =
      allowed("laglab run in/s.yaml --seed 2 --set game.settings.fault=print --json -");
  CHECK(Json::accept(outcome.out));
  says(outcome.err, "hello");
}

TEST_CASE_FIXTURE(Project, "globals belong to one machine of one run") {
  const std::string counter = "in/s.yaml --set game.settings.fault=counter --set model=";
  const Json runs = runs_of(counter + "lockstep --seeds 4 --jobs 2");
  for (const Json& each : runs) CHECK(each["passed"] == true);
  CHECK(runs[3]["digest"] == runs_of(counter + "lockstep --seed 4")[0]["digest"]);
  // State outside the fields is a true fault once ticks run twice.
  CHECK(runs_of(counter + "rollback --set network.latency=50ms")[0]["divergences"][0]["name"] ==
        "desync");
}

TEST_CASE_FIXTURE(Project, "synctest and replay take a plug-in") {
  const std::string synctest = "laglab synctest in/s.yaml --seed 2 --set game.settings.fault=";
  CHECK(allowed(synctest + "none").status == 0);
  says(allowed(synctest + "counter").out, "desync at tick 0, field body[0].age");
  says(allowed(synctest + "crash").out, "crash at tick 200");
  says(error_of(synctest + "none"), "--allow-code");
  CHECK(allowed("laglab run in/s.yaml --set model=lockstep --record in/m.replay").status == 0);
  CHECK(allowed("laglab replay in/m.replay").status == 0);
  says(error_of("laglab replay in/m.replay"), "--allow-code");
}

TEST_CASE_FIXTURE(Project, "check runs the code twice") {
  says(allowed("laglab check in/s.yaml").out, "ran twice");
  const Outcome outcome = allowed("laglab check in/s.yaml --set game.settings.fault=clock");
  CHECK(outcome.status == 1);
  says(outcome.out, "nondeterministic");
}

TEST_CASE_FIXTURE(Project, "init writes an example and overwrites nothing") {
  CHECK(run("laglab init --example racer mine").status == 0);
  write("mine/racer.c", "edited");
  says(error_of("laglab init --example racer mine"), "already exists");
  CHECK(read("mine/racer.c") == "edited");
  says(error_of("laglab init --example racr"), "racer");
  for (const std::string model : {"lockstep", "rollback"}) {
    CHECK(allowed("laglab run mine/scenario.yaml --set game.plugin=lib/libracer.so --set gates=[] "
                  "--set model=" +
                  model)
              .status == 0);
  }
}

TEST_CASE_FIXTURE(Project, "a plug-in runs over real sockets") {
  const Outcome outcome = allowed(
      "laglab connect in/s.yaml --serve --set duration=1500ms --set warmup=0 --set "
      "'gates=[snapshots.rate > 0]'");
  CHECK(outcome.status == 0);
  says(outcome.out, "Not reproducible");
}

}  // namespace
}  // namespace laglab
