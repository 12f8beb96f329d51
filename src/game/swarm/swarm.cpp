#include "game/swarm/swarm.hpp"

#include "game/swarm/command.hpp"

namespace laglab {

GameKind swarm_kind() {
  return {"swarm",
          "a strategy game of 800 units that move and fight by squads, for up to 32 players",
          swarm::input_schema(),
          [](const GameSetup& setup) { return std::make_unique<swarm::Swarm>(setup); },
          {{"command", "gives a squad an order about once a second, mostly to attack an enemy",
            [](const Game& game, std::uint64_t seed) {
              return swarm::make_command(dynamic_cast<const swarm::Swarm&>(game), seed);
            }}},
          {"units", "respawn"},
          swarm::most_commanders};
}

}  // namespace laglab
