// Remembers where bodies were, and puts them back where a shooter's screen had them.
#pragma once

#include <span>
#include <vector>

#include "core/ring.hpp"
#include "game/pose.hpp"
#include "netcode/authoritative/protocol.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

class Rewinder {
 public:
  explicit Rewinder(const RoomFormat& format);

  /// Called after each tick. Positions are kept as coarse as other players are sent them.
  void remember(Tick tick, const World& world);

  /// The bodies among `ids` as `sight` showed them. They last until the next call.
  Poses poses_at(Sight sight, std::span<const EntityId> ids);

 private:
  Sight made_sound(Sight sight) const;

  const RoomFormat& format_;
  /// By tick, then slot. An empty slot is a dead body.
  Ring<std::vector<Pose>> history_;
  Tick newest_ = -1;
  std::vector<Word> projected_;
  std::vector<Pose> poses_;
};

}  // namespace laglab
