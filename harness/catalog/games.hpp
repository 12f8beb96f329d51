// The games and their scripts, by name.
#pragma once

#include <string_view>
#include <vector>

#include "game/game_kind.hpp"

namespace laglab {

GameKind with_common_scripts(GameKind kind);

/// Each one's `scripts` include those that every game has.
const std::vector<GameKind>& all_games();

/// Both are null when there is no such name.
const GameKind* find_game(std::string_view name);
const ScriptKind* find_script(const GameKind& game, std::string_view name);

}  // namespace laglab
