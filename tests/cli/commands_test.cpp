#include "cli/shell.hpp"

using namespace laglab;

TEST_CASE_FIXTURE(Shell, "init writes a scenario that passes and never overwrites") {
  const Outcome outcome = run("laglab init && laglab run scenario.yaml");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Holding("pass  prediction.error"));
  write("mine.yaml", "mine");
  CHECK(error_of("laglab init mine.yaml") == Holding("already exists"));
  CHECK(read("mine.yaml") == "mine");
}

TEST_CASE_FIXTURE(Shell, "check prints settings that load again") {
  write("a.yaml", "clients: 2\n");
  CHECK(run("laglab check --set network.loss=7% --set duration=9s a.yaml >b.yaml").status == 0);
  CHECK(read("b.yaml") == Holding("7%"));
  CHECK(read("b.yaml") == Holding("9s"));
  CHECK(run("laglab check b.yaml").status == 0);
  CHECK(error_of("laglab check a.yaml --set network.loss=7") == Holding("7%"));
}

TEST_CASE_FIXTURE(Shell, "list names what exists") {
  CHECK(run("laglab list metrics").out == Holding("prediction.error.p99"));
  CHECK(run("laglab list presets").out == Holding("4g"));
  CHECK(run("laglab list defects").out == Holding("no_replay"));
  CHECK(run("laglab list games").out == Holding("arena"));
  CHECK(run("laglab list scripts").out == Holding("strafe_jump"));
  CHECK(error_of("laglab list metric") == Holding("did you mean 'metrics'"));
}

TEST_CASE_FIXTURE(Shell, "the version is the project's") {
  CHECK(run("laglab --version").out == "laglab " LAGLAB_VERSION "\n");
}

TEST_CASE_FIXTURE(Shell, "a missing or mistyped command exits 2") {
  CHECK(error_of("laglab") == Holding("Usage"));
  CHECK(error_of("laglab rnu a.yaml") == Holding("did you mean 'run'"));
  CHECK(error_of("laglab run $'\\e[2J.yaml'") != Holding("\x1b"));
}
