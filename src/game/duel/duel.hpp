// duel: a side-on fighter for up to 8 players, with 2 bytes of input and 68 of state for two.
#pragma once

#include "game/game_kind.hpp"

namespace laglab {

GameKind duel_kind();

}  // namespace laglab
