#include "game/bomber/bomber.hpp"

#include "game/bomber/battle.hpp"

namespace laglab {

GameKind bomber_kind() {
  return {"bomber",
          "bombs, crates and chain reactions on a grid; the last one standing wins the round",
          bomber::input_schema(),
          [](const GameSetup& setup) { return std::make_unique<bomber::Bomber>(setup); },
          {{"battle", "bombs crates and enemies when it has a way out, and runs from blasts",
            [](const Game& game, std::uint64_t seed) {
              return bomber::make_battle(dynamic_cast<const bomber::Bomber&>(game), seed);
            }}},
          {"round"}};
}

}  // namespace laglab
