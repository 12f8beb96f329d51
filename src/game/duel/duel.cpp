#include "game/duel/duel.hpp"

#include "game/duel/rules.hpp"
#include "game/duel/spar.hpp"

namespace laglab {

GameKind duel_kind() {
  return {"duel",
          "a side-on fighter with 2-byte inputs and a tiny state, for up to 8 players",
          duel::input_schema(),
          [](const GameSetup& setup) { return std::make_unique<duel::Duel>(setup); },
          {{"spar", "closes in on the nearest fighter, then attacks, blocks or gets away",
            [](const Game&, std::uint64_t seed) { return duel::make_spar(seed); }}},
          {"round"},
          duel::most_fighters};
}

}  // namespace laglab
