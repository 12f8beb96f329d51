#include "scenario/loading.hpp"

namespace laglab {
namespace {

TEST_CASE("rules are read and written back") {
  const Scenario given = load("rules: {teams: 2, round: 30s, respawn: 0, player_collision: on}");
  for (const GameRules& rules : {given.rules, load(effective_yaml(given)).rules}) {
    CHECK(rules.teams == 2);
    CHECK(rules.round == 30s);
    CHECK(rules.respawn == 0s);
    CHECK(rules.player_collision);
  }
  CHECK(load(effective_yaml(load("game: bomber"))).rules.round == never);
}

TEST_CASE("a bad rule is refused at its place") {
  check_refusals({
      {"rules: {teams: 1}", "s.yaml:1:16:", "2 to"},
      {"game: bomber\nrules: {teams: 2}", "s.yaml:2:16:", "bomber has no such rule"},
      {"teams: 2", "s.yaml:1:1:", "`rules`"},
  });
}

}  // namespace
}  // namespace laglab
