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

  /// Called after each tick.
  void remember(Tick tick, const World& world);

  /// The bodies among `ids` as `sight` showed them. They last until the next call.
  Poses poses_at(Sight sight, std::span<const EntityId> ids);

 private:
  Sight made_sound(Sight sight) const;
  /// As coarse as other players are sent it. An empty slot is a dead body.
  Pose seen_pose(Tick tick, Slot slot);

  const RoomFormat& format_;
  /// The bodies' part of each tick's state. Most are never looked at, so they are only copied.
  RowRing history_;
  Tick newest_ = -1;
  std::vector<Word> projected_;
  std::vector<Pose> poses_;
};

}  // namespace laglab
