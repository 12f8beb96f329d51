// arena's own player scripts. The game must outlive them.
#pragma once

#include <cstdint>
#include <memory>

#include "game/arena/rules.hpp"
#include "game/script.hpp"

namespace laglab::arena {

std::unique_ptr<Script> make_edge_shot(const Arena& arena, std::uint64_t seed);
std::unique_ptr<Script> make_fight(const Arena& arena, std::uint64_t seed);
std::unique_ptr<Script> make_roam(const Arena& arena, std::uint64_t seed);
std::unique_ptr<Script> make_strafe_jump(const Arena& arena, std::uint64_t seed);
std::unique_ptr<Script> make_wall_hug(const Arena& arena, std::uint64_t seed);

}  // namespace laglab::arena
