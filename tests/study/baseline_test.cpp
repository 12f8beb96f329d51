#include "study/baseline.hpp"

#include <doctest/doctest.h>

#include "metrics/errors.hpp"
#include "study/baseline_settings.hpp"
#include "support/sample_run.hpp"

namespace laglab {
namespace {

using Texts = std::vector<std::string>;

BaselineVerdict verdict_on(const std::vector<RunResult>& before, const std::vector<RunResult>& now,
                           const Texts& tolerances = {}) {
  return judge_against({.runs = before}, "b.json", {.runs = now}, tolerances_from(tolerances));
}

bool passes(const std::string& metric, double was, double is, const Texts& tolerances = {}) {
  return verdict_on({sample_run(metric, {}, was)}, {sample_run(metric, {}, is)}, tolerances).passed;
}

TEST_CASE("a value may be worse by a share or by the floor") {
  CHECK(passes("rtt.mean", 0.1, 0.109));
  CHECK(!passes("rtt.mean", 0.1, 0.111));
  CHECK(passes("rtt.mean", 0.1, 0.01));
  CHECK(passes("rtt.mean", 0, 0.0019));
  CHECK(!passes("rtt.mean", 0, 0.0021));
  CHECK(passes("snapshots.rate", 20, 30));
  CHECK(!passes("snapshots.rate", 20, 18));
}

TEST_CASE("tolerances are set by name or pattern or for all and the last wins") {
  CHECK(passes("rtt.mean", 0.1, 0.14, {"50%"}));
  CHECK(passes("rtt.mean", 0.1, 0.14, {"rtt.*=50ms"}));
  CHECK(!passes("rtt.mean", 0.1, 0.14, {"50%", "RTT=30ms"}));
  CHECK(!passes("rtt.mean", 0.1, 0.1001, {"0"}));
  CHECK(passes("inputs.missed", 0.01, 0.019, {"inputs.missed=1pp"}));
  CHECK(!passes("inputs.missed", 0.01, 0.019, {"inputs.missed=1%"}));
  for (const char* bad : {"5", "rtt=5", "rtt=-5%", "rt=5%", "rtt=1cm", "link.up.sent=5%", "rtt="}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(tolerances_from({bad}), InputError);
  }
}

TEST_CASE("a user's own metric is held in both directions once it is named") {
  CHECK(passes("custom.laps", 100, 109, {"custom.laps=10%"}));
  CHECK(passes("custom.laps", 100, 91, {"custom.laps=10%"}));
  CHECK(!passes("custom.laps", 100, 111, {"custom.laps=10%"}));
  CHECK(!passes("custom.laps", 100, 97, {"custom.laps=2"}));

  const Result saved = as_baseline({.runs = {sample_run("custom.laps", {}, 100)}});
  CHECK(verdict_on(saved.runs, {sample_run("custom.laps", {}, 0)}).regressions.empty());
  CHECK(verdict_on(saved.runs, {sample_run("rtt.mean", {}, 1)}, {"custom.laps=2"})
            .regressions.size() == 1);
  CHECK_NOTHROW(require_custom_metrics(saved, tolerances_from({"custom.laps=2"})));
  CHECK_THROWS_AS(require_custom_metrics(saved, tolerances_from({"custom.lap=2"})), InputError);
}

TEST_CASE("one client's regression does not hide in the room") {
  const BaselineVerdict verdict =
      verdict_on(as_baseline({.runs = {sample_run("rtt.mean", {1, 1}, 1)}}).runs,
                 {sample_run("rtt.mean", {0.5, 1.5}, 1)});
  REQUIRE(verdict.regressions.size() == 1);
  CHECK(verdict.regressions[0].client == "c1");
  CHECK(verdict.regressions[0].seed == 7);
  CHECK(verdict.regressions[0].allowed == 1.1);
}

TEST_CASE("losing all samples is a regression unless the events themselves are gone") {
  CHECK(!passes("rtt.mean", 0.1, no_samples));
  RunResult now = sample_run("corrections.size.max", {});
  now.metrics = {std::make_shared<Texts>(Texts{"corrections.size.max", "corrections.count"}),
                 {no_samples, 0}};
  CHECK(verdict_on({sample_run("corrections.size.max", {}, 1)}, {now}).passed);
  now.metrics.values[1] = no_samples;
  CHECK(!verdict_on({sample_run("corrections.size.max", {}, 1)}, {now}).passed);
}

TEST_CASE("what the baseline lacks is said and nothing compared does not pass") {
  RunResult run = sample_run("rtt.mean", {}, 1);
  run.params = {{"network.loss", "0%"}};
  RunResult other = run;
  SUBCASE("seed") { other.seed = 8; }
  SUBCASE("scenario") { other.scenario = "new"; }
  CHECK(!verdict_on({run}, {other}).passed);
  other.params = {{"network.loss", "5%"}};
  const BaselineVerdict both = verdict_on({run}, {run, other});
  CHECK(both.passed);
  CHECK(both.runs_compared == 1);
  REQUIRE(both.mismatches.size() == 1);
  CHECK(both.mismatches[0].starts_with("The baseline lacks"));
}

TEST_CASE("changed settings are named but not keys of a newer version") {
  CHECK(changed_settings(R"({"netcode": {"a": 1}, "gates": []})",
                         R"({"netcode": {"a": 1, "b": 2}, "c": 3, "gates": ["x"]})")
            .empty());
  CHECK(changed_settings(R"({"clients": [{"count": 1}], "duration": "1s"})",
                         R"({"clients": [{"count": 1, "network": {"loss": "5%"}}],
                             "duration": "2s", "events": [{}]})") ==
        Texts{"clients[0].network.loss was unset, is 5%", "duration was 1s, is 2s",
              "events listed 0, lists 1"});
}

}  // namespace
}  // namespace laglab
