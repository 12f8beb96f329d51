#include "metrics/gate.hpp"

#include <cmath>

#include "support/sample_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

std::string refusal(const std::string& text) {
  return refusal_of([&] { parse_gate(text); });
}

GateResult verdict(const Gate& gate, const std::vector<double>& values, double room = 0) {
  RunResult run = sample_run(gate.metric, values, room);
  apply_gates({gate}, run);
  CHECK(run.passed == run.gates.at(0).passed);
  return run.gates.at(0);
}

Gate on_count(const std::string& condition) { return parse_gate("corrections.count " + condition); }

}  // namespace

TEST_CASE("a gate is tidied however it was typed") {
  for (const char* text : {"rtt.p99 <= 50ms", "rtt.p99<=50ms", "  RTT.P99 \u2264 50 ms "}) {
    const Gate gate = parse_gate(text);
    CHECK(gate.check == "rtt.p99 <= 50ms");
    CHECK(gate.metric == "rtt.p99");
    CHECK(gate.limit == 0.05);
  }
  CHECK(parse_gate("rtt.max\u22651s").comparison == Comparison::at_least);
}

TEST_CASE("a bad gate is refused with its cause") {
  CHECK(refusal("predicton.error.p99 <= 1cm") == Holding("did you mean 'prediction.error.p99'"));
  CHECK(refusal("prediction.error <= 1cm") == Holding("prediction.error.max"));
  CHECK(refusal("prediction.error.max <= 5ms") == Holding("not a distance"));
  CHECK(refusal("inputs.missed <= 1") == Holding("needs a unit"));
  for (const char* text : {"", "rtt.max", "rtt.max <=", "<= 5ms", "rtt.max =< 5ms"}) {
    CHECK(refusal(text) == Holding("is not a gate"));
  }
}

TEST_CASE("each comparison holds on its own side of the limit") {
  const auto outcomes = [](const std::string& condition) {
    std::string text;
    for (const double value : {4, 5, 6}) {
      text += verdict(on_count(condition), {value}).passed ? 'y' : 'n';
    }
    return text;
  };
  CHECK(outcomes("< 5") == "ynn");
  CHECK(outcomes("<= 5") == "yyn");
  CHECK(outcomes("== 5") == "nyn");
  CHECK(outcomes("!= 5") == "yny");
  CHECK(outcomes(">= 5") == "nyy");
  CHECK(outcomes("> 5") == "nny");
}

TEST_CASE("one bad client fails a gate and is named") {
  const GateResult high = verdict(on_count("<= 5"), {1, 9, 6});
  CHECK_FALSE(high.passed);
  CHECK(high.value == 9);
  CHECK(high.client == "c1");
  CHECK(verdict(on_count(">= 5"), {6, 9, 1}).client == "c2");
  CHECK(verdict(on_count("== 5"), {5, 1, 6}).client == "c1");
  CHECK_FALSE(verdict(on_count("!= 5"), {1, 5, 9}).passed);
}

TEST_CASE("a gate judges only its own clients or the room") {
  Gate gate = on_count("<= 5");
  gate.clients = {0, 2};
  CHECK(verdict(gate, {1, 9, 2}).passed);
  gate.over_room = true;
  CHECK(verdict(gate, {9, 9, 9}, 5).passed);
  CHECK_FALSE(verdict(gate, {1, 1, 1}, 6).passed);
  CHECK(verdict(gate, {1, 1, 1}, 6).client.empty());
}

TEST_CASE("no samples fail any gate") {
  for (const char* condition : {"<= 5", ">= 0", "!= 5"}) {
    const GateResult result = verdict(on_count(condition), {1, no_samples, 2});
    CHECK_FALSE(result.passed);
    CHECK(result.client == "c1");
    CHECK(std::isnan(result.value));
  }
}

TEST_CASE("a divergence fails a run whose gates hold") {
  RunResult run = sample_run("corrections.count", {0});
  run.divergences.push_back({.name = "desync"});
  apply_gates({on_count("== 0")}, run);
  CHECK(run.gates.at(0).passed);
  CHECK_FALSE(run.passed);
}
