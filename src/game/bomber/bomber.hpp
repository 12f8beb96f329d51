// bomber: players on a grid lay bombs, break crates and try to be the last one standing.
#pragma once

#include "game/game_kind.hpp"

namespace laglab {

GameKind bomber_kind();

}  // namespace laglab
