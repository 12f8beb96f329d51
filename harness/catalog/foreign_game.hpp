// A user's game, from the path of its plug-in.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "game/game_kind.hpp"

namespace laglab {

/// Asks the plug-in about itself in a worker. Only a worker may make games of the kind, and each
/// has its own copy of the library. `settings` gains the defaults. Throws InputError.
GameKind load_game_kind(const std::string& path,
                        std::vector<std::pair<std::string, std::string>>& settings, Time timeout);

}  // namespace laglab
