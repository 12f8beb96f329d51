// Reads and checks what a game's plug-in says about itself.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "game/world.hpp"
#include "plugin/laglab/game.h"

namespace laglab {

/// What is known before a level exists, as plain data.
struct GameOutline {
  std::string name;
  std::vector<Field> input;
  std::vector<std::string> scripts;
  /// Each with its default.
  std::vector<std::pair<std::string, std::string>> settings;
  int most_players = INT32_MAX;
};

// Both throw std::invalid_argument, naming what is wrong.

GameOutline outline_of(const laglab_game& game);
GameSchema schema_of(const laglab_game& game, const laglab_game_level& level, int slots);

}  // namespace laglab
