// A game that passes everything on to another, for a subclass to change one thing about.
#pragma once

#include <memory>

#include "game/game.hpp"

namespace laglab {

class GameWrapper : public Game {
 public:
  explicit GameWrapper(std::shared_ptr<const Game> inner) : inner_(std::move(inner)) {}

  const GameSchema& schema() const override { return inner_->schema(); }
  std::uint64_t level_hash() const override { return inner_->level_hash(); }
  void start_round(World& world) const override { inner_->start_round(world); }
  void add_player(World& world, Slot slot) const override { inner_->add_player(world, slot); }
  void step_player(Row body, ConstRow input) const override { inner_->step_player(body, input); }
  void step_world(World& world, Tick tick) const override { inner_->step_world(world, tick); }
  const Weapons* weapons() const override { return inner_->weapons(); }

 private:
  std::shared_ptr<const Game> inner_;
};

}  // namespace laglab
