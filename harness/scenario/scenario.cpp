#include "scenario/scenario.hpp"

#include "catalog/games.hpp"

namespace laglab {

const GameKind& Scenario::game_kind() const {
  return foreign_game ? *foreign_game : *find_game(game);
}

}  // namespace laglab
