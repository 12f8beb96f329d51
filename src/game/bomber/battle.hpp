// The battle script: a player who bombs a way to its enemies, and keeps out of blasts.
#pragma once

#include <cstdint>
#include <memory>

#include "game/bomber/rules.hpp"
#include "game/script.hpp"

namespace laglab::bomber {

/// The game must outlive it.
std::unique_ptr<Script> make_battle(const Bomber& game, std::uint64_t seed);

}  // namespace laglab::bomber
