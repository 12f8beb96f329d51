// Each planted defect is seen, only where it is planted, and is never blamed on the network.
#include "defects/defects.hpp"

#include "support/scenario_run.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

RunResult run_file(const std::string& name, const Params& overrides = {}) {
  const std::string path = LAGLAB_SOURCE_DIR "/scenarios/" + name + ".yaml";
  return simulate(build_scenario(read_scenario_file(path), overrides), 1);
}

RunResult run_defect(std::string name, const Params& overrides = {}) {
  std::ranges::replace(name, '_', '-');
  return run_file("defects/" + name, overrides);
}

double blamed_on_network(const RunResult& run) {
  return run.metrics["corrections.cause.input_lost"] + run.metrics["corrections.cause.input_late"];
}

double blamed_on_client(const RunResult& run) {
  return run.metrics["corrections.cause.simulation"] +
         run.metrics["interpolation.discontinuities.drawing"];
}

}  // namespace

TEST_CASE("each defect's scenario fails as it expects and only with the defect") {
  for (const Defect& defect : all_defects()) {
    CAPTURE(defect.name);
    CHECK(run_defect(defect.name).passed);
    CHECK_FALSE(run_defect(defect.name, {{"expect", "[]"}}).passed);
    CHECK_FALSE(run_defect(defect.name, {{"defects", "[]"}}).passed);
    CHECK(run_defect(defect.name, {{"defects", "[]"}, {"expect", "[]"}}).passed);
  }
}

TEST_CASE("a defect is blamed on the client and adds no blame to the network") {
  const Params harmless{
      {"network.loss", "10%"}, {"network.jitter", "10ms"}, {"netcode.input_slack", "7"}};
  const Params harmful{{"network.loss", "10%"}, {"netcode.input_slack", "0"}};
  for (const Defect& defect : all_defects()) {
    if (!defect.needs_prediction) continue;
    for (Params link : {Params{}, harmless, harmful}) {
      INFO(defect.name, " with overrides: ", link.size());
      const bool misses_inputs = link == harmful;
      const RunResult planted = run_defect(defect.name, link);
      link.emplace_back("defects", "[]");
      const RunResult sound = run_defect(defect.name, link);
      CHECK(blamed_on_client(planted) > 0);
      CHECK(blamed_on_client(sound) == 0);
      CHECK(planted.metrics["corrections.cause.unknown"] == 0);
      if (misses_inputs) {
        // Scripts steer by the predicted body, so the two runs do not press quite the same.
        CHECK(blamed_on_network(planted) <= 1.25 * blamed_on_network(sound));
        CHECK(blamed_on_network(planted) <= planted.metrics["link.up.dropped"]);
      } else {
        CHECK(blamed_on_network(planted) == 0);
      }
    }
  }
}

TEST_CASE("a wrong level is named on a lossy link and in each of its games") {
  for (const std::string& game : find_defect("wrong_level_seed")->games) {
    const RunResult run =
        run_defect("wrong_level_seed",
                   {{"game", game}, {"clients", "[{script: idle}]"}, {"network.loss", "20%"}});
    CHECK(divergence_names(run) == "level_mismatch");
  }
}

TEST_CASE("a field rounded on one side is named") {
  const RunResult run = run_file("field/one-sided-rounding");
  CHECK(run.passed);
  CHECK(run.metrics["corrections.cause.simulation"] == run.metrics["corrections.count"]);
  REQUIRE(run.advice.size() == 1);
  CHECK(run.advice[0] == Holding("the first field to differ is velocity_x"));
}

TEST_CASE("an expected failure does not excuse another") {
  CHECK_FALSE(run_defect("no_replay", {{"expect", "[prediction.error.max]"}}).passed);
  CHECK_FALSE(run_defect("wrong_level_seed", {{"expect", "[rng_draws]"}}).passed);
  const Params unmeasured{{"gates", "[rtt.max < 1ms]"}, {"expect", "[level_mismatch, rtt.max]"}};
  CHECK_FALSE(run_defect("wrong_level_seed", unmeasured).passed);
}
