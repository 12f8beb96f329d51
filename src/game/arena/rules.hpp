// arena behind the game interface: its level, its mover, its weapons, and how lives and rounds
// begin.
#pragma once

#include "game/arena/armoury.hpp"
#include "game/arena/level.hpp"
#include "game/arena/mover.hpp"
#include "game/game.hpp"

namespace laglab::arena {

class Arena final : public Game {
 public:
  explicit Arena(const GameSetup& setup);
  /// The armoury refers to the level.
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return level_hash_; }
  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override;
  void step_world(World& world, Tick tick) const override;
  const Weapons* weapons() const override { return &armoury_; }

  const Armoury& armoury() const { return armoury_; }
  const Level& level() const { return level_; }
  const Tuning& tuning() const { return tuning_; }
  Rate tick_rate() const { return setup_.tick_rate; }

 private:
  bool has_rounds() const { return setup_.rules.round != never; }
  /// The entity after the bodies, in a game that has rounds.
  EntityId round_id() const { return setup_.slots; }
  void begin_life(Row body, Slot slot) const;

  GameSetup setup_;
  Level level_;
  std::uint64_t level_hash_;
  Tuning tuning_;
  Armoury armoury_;
  Tick round_ticks_;
  GameSchema schema_;
};

}  // namespace laglab::arena
