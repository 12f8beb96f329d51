// Fires shots at the world that each shooter saw, and deals out their wounds.
#pragma once

#include <span>
#include <vector>

#include "netcode/authoritative/server/context.hpp"
#include "netcode/authoritative/server/rewinder.hpp"

namespace laglab {

/// One input's claim about what its player was looking at.
struct Aim {
  InputNumber number = 0;
  Sight sight;
  /// The oldest that the sight of an honest client on this connection can be.
  Time honest_age = never;
  /// What the player's frame held; nothing else can be hit.
  std::span<const EntityId> visible;
};

class Combat {
 public:
  /// The game has weapons.
  Combat(const RoomContext& context, World& world);

  /// For a living body that `input`, which has an `aimed` field set, has just moved.
  void fire(Tick tick, Slot shooter, ConstRow input, const Aim& aim);
  /// Deals the wounds of the tick's shots.
  void settle(Tick tick);
  void remember(Tick tick) { rewinder_.remember(tick, world_); }

  /// What has happened since the caller last cleared it, in order.
  std::vector<GameEvent>& news() { return news_; }

 private:
  struct Fired {
    Shot shot;
    ShotRun run;
  };

  Sight allowed_sight(Tick tick, const Aim& aim, ShotRun& run) const;
  void land(Tick tick, Fired& fired);

  const RoomFormat& format_;
  const Weapons& weapons_;
  ServerObserver& observer_;
  World& world_;
  std::uint64_t spread_key_;
  Rewinder rewinder_;
  std::vector<Fired> fired_;
  std::vector<GameEvent> news_;
};

}  // namespace laglab
