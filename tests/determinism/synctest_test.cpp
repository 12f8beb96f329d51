#include "determinism/synctest.hpp"

#include "catalog/games.hpp"
#include "determinism/frame_cost.hpp"
#include "determinism/scripted_match.hpp"
#include "support/scenario_run.hpp"
#include "support/text_checks.hpp"

namespace laglab {
namespace {

Scenario match_of(const std::string& game, const std::string& model, const std::string& defect) {
  return scenario_of(
      "duration: 12s\nwarmup: 0\nnetwork: {latency: 50ms, loss: 5%}\n"
      "clients: [{name: a}, {name: b}, {name: c}]\n"
      "events: [{at: 3s, do: restart_round}]\n" +
          std::string(game == "swarm" ? "rules: {units: 60}" : ""),
      {{"game", game}, {"model", model}, {"defects", "[" + defect + "]"}});
}

TEST_CASE("every game passes a sync test at any depth with the same states") {
  for (const GameKind& game : all_games()) {
    CAPTURE(game.name);
    const Scenario scenario = match_of(game.name, "authoritative", "");
    const RunResult shallow = synctest(scenario, 1, 1);
    const RunResult deep = synctest(scenario, 1, 12);
    CHECK(shallow.passed);
    CHECK(deep.passed);
    CHECK(shallow.digest == deep.digest);
    CHECK(shallow.digest != synctest(scenario, 2, 1).digest);
  }
}

TEST_CASE("each defect desyncs every game wherever the real mistake would") {
  for (const GameKind& game : all_games()) {
    for (const std::string defect : {"unsaved_state", "unordered_iteration", "frame_time_leak"}) {
      CAPTURE(game.name);
      CAPTURE(defect);
      for (const std::string model : {"lockstep", "rollback"}) {
        CAPTURE(model);
        const RunResult run = simulate(match_of(game.name, model, defect), 1);
        const bool is_hidden = defect == "unsaved_state" && model == "lockstep";
        CHECK(divergence_names(run) == (is_hidden ? "" : "desync"));
        for (const Divergence& found : run.divergences) CHECK(found.client == "c");
      }
      const RunResult tested = synctest(match_of(game.name, "rollback", defect), 1, 1);
      CHECK(divergence_names(tested) == "desync");
      CHECK_FALSE(tested.passed);
    }
  }
}

TEST_CASE("a sync test names the tick and the field and both values") {
  const Scenario scenario = scenario_of(
      "{game: duel, model: rollback, defects: [unsaved_state], duration: 3s, clients: "
      "[{script: idle}, {script: [{for: 1s}, {for: 1s, walk: 1}]}]}");
  // The first stride is on tick 60. After it the unsaved place is a stride ahead of any restored
  // one, so the first tick that is run again is wrong.
  for (const std::size_t depth : {1, 5}) {
    const RunResult run = synctest(scenario, 1, depth);
    REQUIRE(run.divergences.size() == 1);
    CHECK(run.divergences[0].tick == 61 - static_cast<Tick>(depth));
    CHECK(run.divergences[0].field == "fighter[1].x");
    CHECK(run.divergences[0].message ==
          Holding(depth == 1 ? "5.3833 at first and 5.4333" : "5.3333 at first and 5.3833"));
  }
}

TEST_CASE("a match with no network heeds joining and leaving and new rounds") {
  const Scenario scenario = scenario_of(
      "{game: duel, duration: 4s, clients: [{name: a}, {name: b, join: 1s}], "
      "events: [{at: 2s, do: restart_round}, {at: 3s, clients: a, do: leave}]}");
  const Props props(scenario, 1);
  ScriptedMatch match(props);
  const World world = starting_world(*props.game);
  std::string changes;
  std::string last;
  for (Tick tick = 0; tick < match.length(); ++tick) {
    const ConstRow inputs = match.choose_inputs(world, tick);
    const std::string now = std::to_string(inputs[0]) + std::to_string(inputs[inputs.size() / 2]);
    if (now != std::exchange(last, now)) changes += std::to_string(tick) + ":" + now + " ";
  }
  CHECK(changes == "0:10 60:11 120:22 121:11 180:01 ");
}

TEST_CASE("the worst frame is a restore and one more tick than the depth") {
  const FrameCost cost{.mean_step = 1, .slowest_step = 100, .save = 10, .restore = 1};
  CHECK(cost.worst_frame(8) == 991);
}

}  // namespace
}  // namespace laglab
