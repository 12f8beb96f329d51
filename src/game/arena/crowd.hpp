// Player collision: bodies whose hulls overlap push each other apart.
#pragma once

#include "game/arena/mover.hpp"
#include "game/world.hpp"

namespace laglab::arena {

/// Each of two living bodies gives way by half of their overlap, as far as walls let it. All pushes
/// follow from the positions before any, so no slot is favoured.
void push_bodies_apart(const Level& level, const Tuning& tuning, World& world, int slots);

}  // namespace laglab::arena
