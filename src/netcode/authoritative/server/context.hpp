// What a room is joined to.
#pragma once

#include <functional>
#include <memory>

#include "endpoint/observer.hpp"
#include "game/game.hpp"
#include "game/script.hpp"
#include "netcode/authoritative/handshake.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// All that it refers to outlives the room.
struct RoomContext {
  const RoomFormat& format;
  const Game& game;
  std::uint64_t level_seed;
  Sender& sender;
  ServerObserver& observer;
  /// Gives the numbers that clients must not be able to guess.
  std::function<std::uint64_t()> secret;
  /// Without one, no order is obeyed.
  Secret owner_key{};
  /// How many may watch.
  int spectators = 0;
  /// Makes the player for a slot that no client holds; if it is empty, so is the slot.
  std::function<std::unique_ptr<Script>(Slot)> make_bot;
};

}  // namespace laglab
