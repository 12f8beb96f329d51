// duel behind the game interface: how blows land, and how rounds begin and end.
#pragma once

#include "game/duel/moves.hpp"

namespace laglab::duel {

class Duel final : public Game {
 public:
  explicit Duel(const GameSetup& setup);

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return scramble(stage_width_); }
  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override { moves_.step(body, input); }
  void step_world(World& world, Tick tick) const override;

 private:
  void begin_life(Row body, Slot slot) const;
  void land_blows(World& world) const;
  void take_blow(Row victim, Stance guard, Stance blow) const;
  /// The one fighter with the most health wins.
  void award_round(World& world) const;

  int slots_;
  Word stage_width_;
  Moves moves_;
  Tick round_ticks_;
  Tick pause_ticks_;
  GameSchema schema_;
};

}  // namespace laglab::duel
