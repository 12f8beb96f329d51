// The command script: a player who sends one squad after another against the enemy.
#pragma once

#include <cstdint>
#include <memory>

#include "game/script.hpp"
#include "game/swarm/rules.hpp"

namespace laglab::swarm {

/// The game must outlive it.
std::unique_ptr<Script> make_command(const Swarm& game, std::uint64_t seed);

}  // namespace laglab::swarm
