// arena's weapons: their table, and what firing them and being hit do to a body.
#pragma once

#include <array>

#include "game/arena/level.hpp"
#include "game/game.hpp"

namespace laglab::arena {

struct Weapon {
  /// From one shot to the next.
  Time interval;
  /// To the torso, armour's share included.
  Word damage;
  /// How far a shot may stray, in metres for each metre flown.
  double spread;
  /// In metres.
  double range;
  /// What a shot takes of the ammunition, which all weapons share.
  Word cost;
  Time reload;
};

/// As bodies and inputs number them; an input of 0 keeps the weapon in hand.
namespace weapon_number {
enum : Word { rifle = 1, pistol, rail };
}  // namespace weapon_number

/// By number. Each takes about 2 s of hits to kill, so a fight has many shots and none is useless.
inline constexpr std::array<Weapon, 3> weapon_table{{{100ms, 9, 0.02, 60, 4, 1500ms},
                                                     {250ms, 20, 0.008, 60, 8, 1s},
                                                     {500ms, 32, 0, 100, 10, 1500ms}}};

inline constexpr Word weapon_count = weapon_table.size();
inline constexpr Word full_ammunition = 100;
/// Changing weapon is never a way to shoot sooner.
inline constexpr Time weapon_change = 300ms;

/// `number` is from 1 to `weapon_count`.
constexpr const Weapon& weapon_numbered(Word number) { return weapon_table[number - 1]; }

/// The most ticks that a body's `wait` field has to hold.
Word longest_wait(const GameSetup& setup);

class Armoury final : public Weapons {
 public:
  /// Both must outlive it.
  Armoury(const GameSetup& setup, const Level& level) : setup_(setup), level_(level) {}

  bool pull_trigger(Row body, ConstRow input) const override;
  std::optional<Shot> aim(Slot shooter, ConstRow body, ConstRow input,
                          std::uint64_t seed) const override;
  /// A team-mate stops a shot like any other body, and `wound` spares it.
  std::optional<Hit> cast(const Shot& shot, Poses poses) const override;
  bool can_see(Vec3 viewer, Vec3 target) const override;
  bool wound(World& world, Tick tick, const Shot& shot, const Hit& hit) const override;

  /// False if `other` is not a player's body.
  bool are_enemies(Slot slot, EntityId other) const {
    const int teams = setup_.rules.teams;
    return other < setup_.slots && (teams == 0 ? slot != other : slot % teams != other % teams);
  }

 private:
  void wait_at_least(Row body, Time time) const;

  const GameSetup& setup_;
  const Level& level_;
};

}  // namespace laglab::arena
