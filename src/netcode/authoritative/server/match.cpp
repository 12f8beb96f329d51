#include "netcode/authoritative/server/match.hpp"

namespace laglab {

Match::Match(const RoomContext& context)
    : format_(context.format),
      game_(context.game),
      world_(format_.schema),
      last_lives_(format_.schema.slots()) {
  game_.start_round(world_);
  if (game_.weapons() != nullptr) combat_.emplace(context, world_);
}

void Match::add_body(Slot slot) {
  game_.add_player(world_, slot);
  // The count goes on from the slot's last body, so nobody takes the two for one that moved.
  const Schema& schema = format_.schema.body();
  for (const std::size_t field : schema.with(flag::life)) {
    Word& life = world_.row(slot)[field];
    const std::int64_t later = (std::int64_t{last_lives_[slot]} + 1) / 2 * 2 + life;
    life = static_cast<Word>(later & schema.fields()[field].highest());
  }
}

void Match::remove_body(Slot slot) {
  if (!world_.exists(slot)) return;
  last_lives_[slot] = format_.schema.body().life(world_.row(slot));
  world_.destroy(slot);
}

void Match::end_tick() {
  if (combat_) combat_->settle(tick_);
  game_.step_world(world_, tick_);
  if (combat_) combat_->remember(tick_);
  ++tick_;
}

}  // namespace laglab
