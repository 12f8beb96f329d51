#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "support/sample_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

std::string json_text(const Result& result) {
  std::string text;
  write_json(result, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

TEST_CASE("the JSON holds every run and fails if one does") {
  RunResult run = sample_run("corrections.count", {3, no_samples}, 0.1);
  const RunResult passing = run;
  run.seed = UINT64_MAX;
  run.digest = 0xabc;
  run.params = {{"network.loss", "5%"}};
  run.settings = std::make_shared<const std::string>(R"({"game": "arena"})");
  run.divergences.push_back({"desync", 1842, "c0", "x", "differs"});
  apply_gates({parse_gate("corrections.count <= 1")}, run);

  const std::string text = json_text({{passing, run}});
  CHECK(text == Holding("\"corrections.count\": 3}"));
  const auto json = nlohmann::json::parse(text);
  CHECK(json.at("format") == 1);
  CHECK(json.at("passed") == false);
  CHECK(json.at("runs").at(0).at("passed") == true);
  CHECK(json.at("runs").at(1) == nlohmann::json::parse(R"({
    "scenario": "sample", "file": "sample.yaml",
    "seed": "18446744073709551615", "params": {"network.loss": "5%"},
    "settings": {"game": "arena"}, "passed": false, "digest": "0000000000000abc",
    "metrics": {"corrections.count": 0.1},
    "clients": [{"name": "c0", "metrics": {"corrections.count": 3}},
                {"name": "c1", "metrics": {"corrections.count": null}}],
    "gates": [{"check": "corrections.count <= 1", "passed": false, "value": null,
               "client": "c1", "scope": null}],
    "divergences": [{"name": "desync", "tick": 1842, "client": "c0", "field": "x",
                     "message": "differs"}]})"));
}

TEST_CASE("any name gives valid JSON") {
  RunResult run = sample_run("rtt.mean", {});
  run.scenario = "\"a\"\n\xff";
  const auto json = nlohmann::json::parse(json_text({{run}}));
  CHECK(json.at("runs").at(0).at("scenario") == "\"a\"\n\ufffd");
}
