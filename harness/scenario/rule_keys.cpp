// The `rules` block. A game takes only the rules that it heeds, so none is silently ignored.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/games.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"

namespace laglab {

namespace {

using Rule = Key<GameRules>;

bool heeds(const Scenario& scenario, const std::string& rule) {
  const std::vector<std::string>& heeded = scenario.game_kind().rules;
  return std::find(heeded.begin(), heeded.end(), rule) != heeded.end();
}

/// The same key, refused by a game that does not heed it and left out of that game's settings.
Rule if_heeded(const Rule& rule) {
  return {
      rule,
      [rule](GameRules& rules, const YamlNode& node, Reading& reading) {
        if (heeds(reading.scenario, rule.name)) return rule.read(rules, node, reading);
        const GameKind& game = reading.scenario.game_kind();
        throw InputError(fmt::format("{} has no such rule; remove it ({} has {})", game.name,
                                     game.name, game.rules.empty() ? "none" : join(game.rules)));
      },
      [rule](const GameRules& rules, const Scenario& scenario) {
        return heeds(scenario, rule.name) ? rule.write(rules, scenario) : nullptr;
      }};
}

}  // namespace

const Block<GameRules>& rule_keys() {
  using R = GameRules;
  static const Block<R> block{
      "rules",
      "`rules`",
      {if_heeded(key<R>("teams", &R::teams, or_word(whole_type(2, limits::clients), "none", 0),
                        "how many teams the players are dealt into, in turn")),
       if_heeded(key<R>("round", &R::round,
                        or_word(time_type(1s, limits::duration), "unlimited", never),
                        "a round starts over after this long")),
       if_heeded(
           key<R>("respawn", &R::respawn, time_type(0s, 10min), "how long a body stays dead")),
       if_heeded(key<R>("player_collision", &R::player_collision, switch_type(),
                        "bodies push each other apart, which no client can predict")),
       if_heeded(key<R>("units", &R::units, whole_type(1, limits::units),
                        "swarm: how many units are dealt out among the players, in turn",
                        "`800`"))}};
  return block;
}

}  // namespace laglab
