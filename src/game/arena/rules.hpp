// arena behind the game interface: its level, its mover, and how lives and rounds begin.
#pragma once

#include "game/arena/level.hpp"
#include "game/arena/mover.hpp"
#include "game/game.hpp"

namespace laglab::arena {

class Arena final : public Game {
 public:
  explicit Arena(const GameSetup& setup);

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return level_hash_; }
  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override;
  /// Only players move here.
  void step_world(World& /*world*/, Tick /*tick*/) const override {}

  const Level& level() const { return level_; }
  const Tuning& tuning() const { return tuning_; }
  Rate tick_rate() const { return setup_.tick_rate; }

 private:
  void begin_life(Row body, Slot slot) const;

  GameSetup setup_;
  Level level_;
  std::uint64_t level_hash_;
  Tuning tuning_;
  GameSchema schema_;
};

}  // namespace laglab::arena
