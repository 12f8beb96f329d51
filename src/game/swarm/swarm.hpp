// swarm: a strategy game in which a few bytes of orders move hundreds of units.
#pragma once

#include "game/game_kind.hpp"

namespace laglab {

GameKind swarm_kind();

}  // namespace laglab
