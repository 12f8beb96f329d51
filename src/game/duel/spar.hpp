// The spar script: a player who closes in on the nearest fighter, and attacks, blocks or backs off.
#pragma once

#include <cstdint>
#include <memory>

#include "game/script.hpp"

namespace laglab::duel {

std::unique_ptr<Script> make_spar(std::uint64_t seed);

}  // namespace laglab::duel
