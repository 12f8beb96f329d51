#include "report/summary.hpp"

#include <algorithm>
#include <sstream>

#include "metrics/registry.hpp"
#include "report/text.hpp"
#include "support/sample_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

RunResult gated_run(const std::vector<double>& errors) {
  RunResult run = sample_run("prediction.error.max", errors);
  apply_gates({parse_gate("prediction.error.max <= 1cm")}, run);
  return run;
}

}  // namespace

TEST_CASE("a failed gate shows value and limit and worst client and a command") {
  RunResult run = gated_run({0, 0.25});
  run.file = "it's here.yaml";
  run.params = {{"network", "{loss: 5%}"}};
  const std::string text = run_summary(run, {});
  CHECK(text == Holding("measured 25.0 cm, limit 1.00 cm, worst client c1"));
  CHECK(text == Holding(R"(laglab run 'it'\''s here.yaml' --seed 7 --set 'network={loss: 5%}')"));
  CHECK(text != Holding("passed"));
}

TEST_CASE("a narrow failure is not rounded into a tie") {
  CHECK(run_summary(gated_run({0.010001}), {}) == Holding("measured 1.0001cm, limit 1cm"));
}

TEST_CASE("a run without gates is not called passed") {
  const RunResult run = sample_run("rtt.mean", {0.1});
  CHECK(run_summary(run, {}) == Holding("no gates"));
  CHECK(run_summary(run, {}) != Holding("passed"));
  CHECK(tally({{run, gated_run({0}), gated_run({1})}}, {}) ==
        Holding("3 runs: 1 passed, 1 failed, 1 with no gates"));
}

TEST_CASE("a divergence is shown with its place") {
  RunResult run = sample_run("rtt.mean", {0.1});
  run.divergences.push_back({"desync", 1842, "c0", "x", "the ends differ"});
  apply_gates({}, run);
  CHECK(run_summary(run, {}) == Holding("desync at tick 1842, client c0, field x"));
  CHECK(run_summary(run, {}) == Holding("FAILED"));
}

TEST_CASE("long names and large values stay within the terminal's width") {
  RunResult run = gated_run({0, 0});
  auto names = std::make_shared<std::vector<std::string>>();
  for (const Metric& metric : all_metrics()) names->push_back(metric.name);
  run.metrics = {names, std::vector<double>(names->size(), 12345)};
  run.clients[0].name = std::string(200, 'x') + "-17";
  run.clients[1].name = "\u65e5\u672c\u8a9e\u306e\u3068\u3066\u3082\u9577\u3044\u540d\u524d";
  const std::string text = run_summary(run, {});
  CHECK(text == Holding("x-17"));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) CHECK(display_width(line) <= 100);
  CHECK(display_width("\u65e5\u672ca\u00e9") == 6);
}

TEST_CASE("a large room shows its worst clients") {
  std::vector<double> errors(500);
  errors[321] = 0.002;
  const std::string text = run_summary(sample_run("prediction.error.max", errors), {});
  CHECK(text == Holding("\nc321 "));
  CHECK(text == Holding("of 500 clients"));
  CHECK(std::count(text.begin(), text.end(), '\n') < 30);
}

TEST_CASE("control characters in names never reach the terminal") {
  const std::string name = "a\x1b[2J\r\xc2\x9b\xff";
  RunResult run = gated_run({1});
  run.scenario = run.file = run.clients[0].name = run.gates[0].client = run.gates[0].scope = name;
  run.params = {{name, name}};
  run.divergences.push_back({name, 1, name, name, name});
  const std::string text = run_summary(run, {}) + tally({{run}}, {});
  CHECK(text.find_first_of("\x1b\r\x9b\xff") == std::string::npos);
  CHECK(printable(R"(café "a\b")") == R"(café "a\b")");
}

TEST_CASE("colour is used only when asked for") {
  CHECK(run_summary(gated_run({0}), {.colour = true}) == Holding("\x1b[32mpassed"));
  CHECK(run_summary(gated_run({0}), {}) != Holding("\x1b"));
}
