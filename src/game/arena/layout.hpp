// Lays a level out from a seed: square plots with a feature each, and free lanes between them.
#pragma once

#include <cstdint>

#include "game/arena/level.hpp"
#include "game/game.hpp"

namespace laglab::arena {

/// 64 m a side for up to 16 slots, and as much floor for each slot beyond that. Throws
/// std::invalid_argument for a `level_size` that is not 0 or between 16 m and 1,500 m.
Level generate_level(const GameSetup& setup);

/// A spot in one of a generated level's lanes, where a hull meets nothing.
Spot spawn_spot(const Level& level, std::uint64_t level_seed, Slot slot, Word life);

}  // namespace laglab::arena
