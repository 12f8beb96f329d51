#include "study/runner.hpp"

#include <cmath>

#include "metrics/errors.hpp"
#include "metrics/variants.hpp"
#include "scenario/matrix.hpp"
#include "study/parallel.hpp"
#include "support/scenario_run.hpp"

using namespace laglab;

namespace {

Plan plan_of(const std::string& yaml, const PlanOptions& options = {}) {
  return make_plan({read_scenario_text(yaml, "s.yaml")}, options);
}

std::vector<std::string> labels_of(const Plan& plan) {
  std::vector<std::string> labels;
  labels.reserve(plan.variants.size());
  for (const Scenario& each : plan.variants)
    labels.push_back(variant_label({.params = each.params}));
  return labels;
}

float peak_of(const std::vector<Series>& all, const std::string& metric) {
  float peak = 0;
  for (const Series& series : all) {
    if (series.metric != metric) continue;
    for (const float value : series.values) peak = std::fmax(peak, value);
  }
  return peak;
}

}  // namespace

TEST_CASE("a matrix and --vary give every combination and --set pins a key") {
  const std::string yaml = "matrix: {network: {loss: [0%, 5%], rtt: [10ms, 20ms]}}";
  CHECK(labels_of(plan_of(yaml)) ==
        std::vector<std::string>{
            ", network.loss=0%, network.rtt=10ms", ", network.loss=0%, network.rtt=20ms",
            ", network.loss=5%, network.rtt=10ms", ", network.loss=5%, network.rtt=20ms"});
  CHECK(plan_of(yaml, {.overrides = {{"network.latency", "1ms"}}}).size() == 2);
  CHECK(plan_of(yaml, {.axes = {read_axis("network.loss", "1%,2%,3%")}, .seeds = 5}).size() == 30);
  CHECK(plan_of("{}", {.axes = {read_axis("network", "lan, {loss: 1%, burst: 2}")}}).size() == 2);
}

TEST_CASE("a bad or oversized sweep is refused before anything runs") {
  CHECK_THROWS_AS(plan_of("matrix: {network.los: [1%]}"), InputError);
  CHECK_THROWS_AS(plan_of("matrix: {network.loss: [1%, 5]}"), InputError);
  CHECK_THROWS_AS(plan_of("matrix: {network.loss: [1%, 1%]}"), InputError);
  CHECK_THROWS_AS(plan_of("matrix: {network.loss: []}"), InputError);
  CHECK_THROWS_AS(plan_of("matrix: {clients: [1, 2]}", {.seeds = most_runs}), InputError);
  CHECK_THROWS_AS(plan_of("{}", {.first_seed = UINT64_MAX, .seeds = 2}), InputError);
}

TEST_CASE("detail is kept for the first and the worst seed with its peaks and changes nothing") {
  const Plan plan = plan_of(R"(
duration: 10min
warmup: 0
clients: [{name: a, count: 2, script: roam}]
network: {latency: 30ms, loss: 5%}
events: [{at: 100s, for: 1s, every: 200s, network: {loss: 100%}}]
)",
                            {.seeds = 6});
  const Result plain = run_plan(plan, {});
  const Result result = run_plan(plan, {.detail = true});
  const RunResult& worst = worst_run(result.runs);
  for (std::size_t index = 0; index < result.runs.size(); ++index) {
    const RunResult& run = result.runs[index];
    CHECK(run.digest == plain.runs[index].digest);
    CHECK(plain.runs[index].detail == nullptr);
    CHECK((run.detail != nullptr) == (index == 0 || &run == &worst));
  }
  const Detail& detail = *worst.detail;
  for (const std::string metric : {"prediction.error", "snapshots.gap", "corrections.size"}) {
    CHECK(peak_of(detail.room, metric) == static_cast<float>(worst.metrics[metric + ".max"]));
  }
  REQUIRE(detail.faults.size() == 3);
  CHECK(detail.faults[2].start_seconds == 500);
  CHECK(detail.faults[2].end_seconds == 501);
  // The path is of the worst moment, which is in one of the outages.
  CHECK(std::fmod(detail.clients[0].path.start_seconds, 200) == near(99, 0.02));
  CHECK(detail.clients[0].path.predicted != detail.clients[0].path.actual);
}

TEST_CASE("of several failures in parallel work the first is reported") {
  const auto work = [](std::size_t index) {
    if (index >= 40) throw InputError(std::to_string(index));
  };
  CHECK_THROWS_WITH(parallel_for(1000, 4, work), "40");
}
