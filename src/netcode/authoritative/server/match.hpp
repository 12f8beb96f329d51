// The only true world, and what a tick does to it, whoever the players are.
#pragma once

#include <optional>
#include <vector>

#include "netcode/authoritative/server/combat.hpp"

namespace laglab {

class Match {
 public:
  explicit Match(const RoomContext& context);

  const World& world() const { return world_; }
  /// The one that is running, or will run next.
  Tick tick() const { return tick_; }

  void add_body(Slot slot);
  void remove_body(Slot slot);
  void restart_round() { game_.start_round(world_); }

  /// Moves a body through one input, if it lives. Says whether it must `fire` as well.
  bool move(Slot slot, ConstRow input) {
    const Row body = world_.row(slot);
    if (!format_.schema.body().is_alive(body)) return false;
    game_.step_player(body, input);
    return combat_ && any_set(input, format_.aimed_fields);
  }
  void fire(Slot slot, ConstRow input, const Aim& aim) { combat_->fire(tick_, slot, input, aim); }
  /// Everything that comes after the players' inputs.
  void end_tick();

  std::span<const GameEvent> news() { return combat_ ? combat_->news() : std::span<GameEvent>{}; }
  void clear_news() {
    if (combat_) combat_->news().clear();
  }

 private:
  const RoomFormat& format_;
  const Game& game_;
  World world_;
  std::optional<Combat> combat_;
  Tick tick_ = 0;
  /// By slot, the life that its last body had reached.
  std::vector<Word> last_lives_;
};

}  // namespace laglab
