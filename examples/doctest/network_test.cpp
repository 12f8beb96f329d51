// Runs a scenario inside a test, and asserts on its metrics.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <laglab/laglab.hpp>

constexpr const char* lossy = R"(
duration: 30s
network: {latency: 40ms, loss: 5%}
clients: [{name: runner, script: roam}]
)";

TEST_CASE("repeating inputs hides loss") {
  const laglab::FinishedRun run = laglab::run_yaml(lossy);
  INFO(run.summary());
  CHECK(run.passed());
  CHECK(run.metric("inputs.missed", "runner") < 0.01);
}

TEST_CASE("without repeats each lost packet is a missed input") {
  const laglab::FinishedRun run = laglab::run_yaml(lossy, {{"netcode.redundancy", "1"}});
  CHECK(run.metric("inputs.missed") > 0.03);
}
