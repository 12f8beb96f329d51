// What a game offers before any level exists: its name, its input and its own scripts.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/game.hpp"
#include "game/script.hpp"

namespace laglab {

struct ScriptKind {
  std::string name;
  std::string meaning;
  /// `game` was made by the kind that lists this script, and outlives the script.
  std::function<std::unique_ptr<Script>(const Game& game, std::uint64_t seed)> make;
};

struct GameKind {
  std::string name;
  std::string meaning;
  Schema input;
  std::function<std::unique_ptr<Game>(const GameSetup&)> make;
  std::vector<ScriptKind> scripts;
  /// The names of the members of GameRules that it heeds.
  std::vector<std::string> rules;
  /// The most slots that it can be played with.
  int most_players = INT32_MAX;
};

}  // namespace laglab
