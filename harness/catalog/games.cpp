#include "catalog/games.hpp"

#include <algorithm>

#include "game/arena/arena.hpp"
#include "game/bomber/bomber.hpp"
#include "game/duel/duel.hpp"
#include "game/swarm/swarm.hpp"

namespace laglab {

namespace {

template <class Kind>
const Kind* find_named(const std::vector<Kind>& kinds, std::string_view name) {
  const auto found =
      std::find_if(kinds.begin(), kinds.end(), [&](const Kind& kind) { return kind.name == name; });
  return found == kinds.end() ? nullptr : &*found;
}

}  // namespace

GameKind with_common_scripts(GameKind kind) {
  const std::vector<ScriptKind> common{
      {"idle", "presses nothing", [](const Game&, std::uint64_t) { return make_idle_script(); }},
      {"random", "holds each random input for about 10 ticks",
       [](const Game& game, std::uint64_t seed) {
         return make_random_script(game.schema().input, seed);
       }}};
  kind.scripts.insert(kind.scripts.begin(), common.begin(), common.end());
  return kind;
}

const std::vector<GameKind>& all_games() {
  static const std::vector<GameKind> games{
      with_common_scripts(arena_kind()), with_common_scripts(bomber_kind()),
      with_common_scripts(duel_kind()), with_common_scripts(swarm_kind())};
  return games;
}

const GameKind* find_game(std::string_view name) { return find_named(all_games(), name); }

const ScriptKind* find_script(const GameKind& game, std::string_view name) {
  return find_named(game.scripts, name);
}

}  // namespace laglab
