// arena: a 3D shooter in a level of boxes generated from a seed.
#pragma once

#include "game/game_kind.hpp"

namespace laglab {

GameKind arena_kind();

}  // namespace laglab
