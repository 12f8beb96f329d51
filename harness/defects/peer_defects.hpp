// The mistakes that desync peers. Each wraps one peer's game; `defects.cpp` says what it means.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace laglab {

/// A wrapper holds state of its own, as the mistake does, so it serves one peer.
std::shared_ptr<const Game> with_peer_defects(std::shared_ptr<const Game> game,
                                              const std::vector<std::string>& names,
                                              std::uint64_t seed);

namespace defects {

std::shared_ptr<const Game> unsaved_state(std::shared_ptr<const Game> game, std::uint64_t seed);
std::shared_ptr<const Game> unordered_iteration(std::shared_ptr<const Game> game,
                                                std::uint64_t seed);
std::shared_ptr<const Game> frame_time_leak(std::shared_ptr<const Game> game, std::uint64_t seed);

}  // namespace defects

}  // namespace laglab
