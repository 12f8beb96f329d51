// The hit tests of a game whose players shoot at what they see. The netcode chooses which poses a
// shot meets; the game knows nothing of rewinding.
#pragma once

#include <cstdint>
#include <optional>

#include "core/hash.hpp"
#include "core/time.hpp"
#include "game/pose.hpp"

namespace laglab {

struct Shot {
  Slot shooter = 0;
  int weapon = 0;
  Vec3 origin;
  /// Of length 1, spread included.
  Vec3 direction;
};

struct Hit {
  Slot victim = 0;
  /// The life of the pose that was hit; the victim may have begun another since.
  Word life = 0;
  /// Which hitbox, from 0 to 7.
  int part = 0;
};

/// A shot's spread follows from this and its weapon. `key` is the level's seed, or a secret.
constexpr std::uint64_t spread_seed(std::uint64_t key, Slot shooter, Tick tick) {
  return hash_combine(hash_combine(key, shooter), tick);
}

/// Which of a tick's `count` shots lands in `turn`. When two would kill one victim, the credit must
/// not always go to the lower slot.
constexpr std::size_t landing_order(Tick tick, std::size_t turn, std::size_t count) {
  return (turn + (scramble(tick) >> 32)) % count;
}

class Weapons {
 public:
  virtual ~Weapons() = default;

  /// For a living body and an input with an `aimed` field set, after `step_player`: changes weapon,
  /// spends ammunition and says whether a shot leaves. It touches no `predicted` field.
  virtual bool pull_trigger(Row body, ConstRow input) const = 0;

  /// The shot that `input` would fire, by that input's own angles; empty if it does not ask to
  /// fire. The spread follows from `seed` and the weapon alone.
  virtual std::optional<Shot> aim(Slot shooter, ConstRow body, ConstRow input,
                                  std::uint64_t seed) const = 0;

  /// The first living body that the shot meets before a wall. `poses` may hold the shooter, and
  /// entities that are not bodies.
  virtual std::optional<Hit> cast(const Shot& shot, Poses poses) const = 0;

  /// Whether any part of a body at `target` can be seen by a body at `viewer`.
  virtual bool can_see(Vec3 viewer, Vec3 target) const = 0;

  /// Hurts the victim, who is alive, and says whether that killed it. The shooter may have died on
  /// this very tick.
  virtual bool wound(World& world, Tick tick, const Shot& shot, const Hit& hit) const = 0;
};

}  // namespace laglab
