#include "study/contrast.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "core/random.hpp"
#include "support/sample_run.hpp"

namespace laglab {
namespace {

std::vector<RunResult> seeds_with(const std::string& metric, const std::vector<double>& values) {
  std::vector<RunResult> runs;
  for (const double value : values) {
    runs.push_back(sample_run(metric, {}, value));
    runs.back().seed = runs.size();
  }
  return runs;
}

MetricShift shift_between(const std::string& metric, const std::vector<double>& base,
                          const std::vector<double>& other) {
  return contrast_of(seeds_with(metric, base), seeds_with(metric, other), {find_metric(metric)})
      .metrics.at(0);
}

TEST_CASE("pairing shows a small shift under large differences between seeds") {
  const std::vector<double> base{10, 500, 30, 700, 90, 200};
  const std::vector<double> higher{11, 501, 34, 702, 92, 202};
  const MetricShift shift = shift_between("rtt.mean", base, higher);
  CHECK(shift.shift == Shift::worse);
  CHECK(shift.base == 255);
  CHECK(shift.value == 257);
  CHECK(shift.change == 2);
  CHECK(shift.worst_seed == 3);
  CHECK(shift_between("snapshots.rate", base, higher).shift == Shift::better);
  CHECK(shift_between("link.up.sent", base, higher).shift == Shift::changed);
  CHECK(shift_between("rtt.mean", base, base).shift == Shift::identical);
}

TEST_CASE("samples on one side only are counted and are not identical") {
  const MetricShift some =
      shift_between("rtt.mean", {1, 2, no_samples}, {1, no_samples, no_samples});
  CHECK(some.shift == Shift::unclear);
  CHECK(some.one_sided == 1);
  const MetricShift none = shift_between("rtt.mean", {1, 3}, {no_samples, no_samples});
  CHECK(none.base == 2);
  CHECK(std::isnan(none.value));
  CHECK(std::isnan(none.p));
}

TEST_CASE("a whole table raises a false alarm in at most 5% of studies") {
  const std::vector<const Metric*> metrics = metrics_to_test({});
  const auto names = std::make_shared<std::vector<std::string>>();
  for (const Metric* metric : metrics) names->push_back(metric->name);
  Random random(5);
  // The first three metrics really differ, which lets Holm's steps relax for the others.
  const auto side = [&](double shift) {
    std::vector<RunResult> runs(11);
    for (std::size_t seed = 0; seed < runs.size(); ++seed) {
      runs[seed] = {.seed = seed, .metrics = {names, {}}};
      for (std::size_t i = 0; i < metrics.size(); ++i) {
        runs[seed].metrics.values.push_back(random.unit() + (i < 3 ? shift : 0));
      }
    }
    return runs;
  };
  int alarms = 0;
  for (int study = 0; study < 2000; ++study) {
    const std::vector<RunResult> base = side(0);
    const Contrast contrast = contrast_of(base, side(1), metrics);
    bool alarm = false;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      const MetricShift& shift = contrast.metrics[i];
      const bool shown = shift.shift != Shift::unclear;
      REQUIRE(shown == (shift.low > 0 || shift.high < 0));
      if (i < 3) REQUIRE(shown);
      alarm |= i >= 3 && shown;
    }
    alarms += alarm ? 1 : 0;
  }
  MESSAGE("false alarms in 2000 studies: ", alarms);
  // 100, and two standard errors; without the correction there are about 600.
  CHECK(alarms <= 120);
  CHECK(alarms >= 50);
}

TEST_CASE("results of several scenarios are matched by name") {
  const auto result_of = [](const std::vector<std::string>& names) {
    Result result;
    for (const std::string& name : names) {
      result.runs.push_back(sample_run("rtt.mean", {}, 1));
      result.runs.back().scenario = name;
    }
    return result;
  };
  const SidesCompared several = compare_sides({result_of({"a", "b"}), result_of({"c", "b"})}, {});
  REQUIRE(several.contrasts.size() == 1);
  CHECK(several.contrasts[0].base == "b");
  CHECK(several.left_out.size() == 2);
  CHECK(compare_sides({result_of({"a"}), result_of({"c"})}, {}).contrasts.size() == 1);
}

}  // namespace
}  // namespace laglab
