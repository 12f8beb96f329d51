// bomber behind the game interface: how its ticks go, and how lives and rounds begin and end.
#pragma once

#include "game/bomber/fields.hpp"

namespace laglab::bomber {

class Bomber final : public Game {
 public:
  explicit Bomber(const GameSetup& setup);

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return level_hash_; }
  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override;
  void step_world(World& world, Tick tick) const override;

  const Grid& grid() const { return grid_; }

 private:
  void begin_life(Row body, Slot slot) const;
  /// Once at most one of several players is left, or a lone player has died.
  void decide_round(World& world) const;
  bool is_round_over(World& world, Tick tick) const;

  int slots_;
  Grid grid_;
  std::uint64_t level_hash_;
  Timing timing_;
  Tick round_ticks_;
  GameSchema schema_;
};

}  // namespace laglab::bomber
