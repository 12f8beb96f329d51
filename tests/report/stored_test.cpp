// What a release wrote opens whole in every later one.
#include "report/json.hpp"
#include "report/result_reader.hpp"
#include "study/baseline.hpp"
#include "study/runner.hpp"
#include "support/generated_doc.hpp"

using namespace laglab;

namespace {

const std::string folder = "tests/report/format-1/";

Result stored(const std::string& name) {
  return read_result_file(LAGLAB_SOURCE_DIR "/" + folder + name);
}

/// All that follows the version.
std::string body_of(const std::string& json) { return json.substr(json.find("\"passed\"")); }

/// `options` are those that made the file. Timings may have changed since, so tolerances are wide.
void check_serves_as_baseline(const std::string& name, PlanOptions options) {
  CAPTURE(name);
  const ScenarioSource room = read_scenario_file(LAGLAB_SOURCE_DIR "/" + folder + "room.yaml");
  const auto judge = [&] {
    return judge_against(stored(name), name, run_plan(make_plan({room}, options), {}),
                         tolerances_from({"*=off", "rtt.mean=40ms"}));
  };
  const BaselineVerdict same = judge();
  CHECK(same.passed);
  CHECK(same.mismatches.empty());
  CHECK(same.runs_compared == std::ssize(stored(name).runs));

  options.overrides.emplace_back("network.rtt", "200ms");
  CHECK_FALSE(judge().regressions.empty());
}

}  // namespace

TEST_CASE("a stored result is written again as it was") {
  for (const std::string name : {"detail.json", "study.json", "baseline.json"}) {
    CAPTURE(name);
    std::string again;
    write_json(stored(name), [&](std::string_view piece) { again += piece; });
    CHECK((body_of(again) == body_of(source_file(folder + name))));
  }
  CHECK(stored("detail.json").runs.at(0).detail != nullptr);
  CHECK(stored("study.json").contrasts.size() == 1);
}

TEST_CASE("a stored result serves as a baseline") {
  check_serves_as_baseline("detail.json", {});
  check_serves_as_baseline("baseline.json", {.seeds = 2});
  check_serves_as_baseline(
      "study.json",
      {.overrides = {{"clients", "1"}}, .axes = {{"network.loss", {"0%", "10%"}}}, .seeds = 2});
}
