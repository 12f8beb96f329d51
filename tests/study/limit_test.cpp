#include "study/limit.hpp"

#include "scenario/matrix.hpp"
#include "support/scenario_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

LimitAnswer limits_of(const std::string& yaml, const std::string& key, const std::string& range,
                      std::uint64_t seeds = 2) {
  const PlanOptions options{.axes = {read_axis(key, range)}, .seeds = seeds};
  return find_limits(limit_questions(read_scenario_text(yaml, "test.yaml"), options).at(0), {});
}

}  // namespace

TEST_CASE("with two copies of each input 1% are missed at 10% loss") {
  const LimitAnswer answer = limits_of(
      "{duration: 1h, netcode: {redundancy: 2, input_slack: 4}, gates: [inputs.missed <= 1%]}",
      "network.loss", "0..30%", 1);
  REQUIRE(answer.turns().size() == 1);
  const LimitProbe& last_good = answer.probes[answer.turns()[0] - 1];
  const LimitProbe& first_bad = answer.probes[answer.turns()[0]];
  CHECK(last_good.passed());
  CHECK(last_good.value == near(0.1, 0.05));
  CHECK(first_bad.value == near(last_good.value, 0.011));
}

TEST_CASE("a key of whole numbers is searched in whole numbers and may fail at its low end") {
  // At 30% loss, 2 copies miss 9% and 3 copies 2.7%.
  const LimitAnswer answer = limits_of(
      "{duration: 30s, network: {loss: 30%}, netcode: {input_slack: 8}, gates: [inputs.missed <= "
      "5%]}",
      "netcode.redundancy", "1..30");
  REQUIRE(answer.turns().size() == 1);
  CHECK(answer.probes[answer.turns()[0]].value == 3);
  CHECK(answer.probes[answer.turns()[0]].passed());
  CHECK(answer.probes[answer.turns()[0] - 1].value == 2);
}

TEST_CASE("both edges of a window are found") {
  const LimitAnswer answer =
      limits_of("{duration: 4s, gates: [link.up.delay.max >= 33ms, link.up.delay.max <= 77ms]}",
                "network.latency", "0..100ms");
  REQUIRE(answer.turns().size() == 2);
  CHECK(answer.probes[answer.turns()[0]].value == near(0.033, 0.011));
  CHECK(answer.probes[answer.turns()[1]].value == near(0.077, 0.011));
}

TEST_CASE("one failing seed fails a value") {
  const std::string yaml = "{duration: 4s, gates: [link.up.loss <= 10%]}";
  const auto first_bad = [&](std::uint64_t seeds) {
    const LimitAnswer answer = limits_of(yaml, "network.loss", "0..30%", seeds);
    return answer.probes[answer.turns().at(0)];
  };
  const LimitProbe of_many = first_bad(20);
  CHECK(of_many.value < first_bad(1).value);
  CHECK(of_many.failures() < 10);
}

TEST_CASE("ranges read as people type them") {
  const auto read = [](const std::string& text) {
    const KeyRange range = parse_range("key", text);
    return range.spell(range.low) + " " + range.spell(range.high);
  };
  CHECK(read("0..30%") == "0 30%");
  CHECK(read("50..200ms") == "50ms 200ms");
  CHECK(read("20 ms .. 1 s") == "20ms 1s");
  CHECK(read("-1%..0.5%") == "-1% 0.5%");
  CHECK(refusal_of([&] { read("5%..1s"); }) == Holding("not a range"));
  CHECK(refusal_of([&] { read("1...5"); }) == Holding("not a range"));
  CHECK(refusal_of([&] { read("9..2"); }) == Holding("lower end first"));
}
