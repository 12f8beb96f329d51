#include "netcode/peer/peer_tick.hpp"

namespace laglab {

World starting_world(const Game& game) {
  World world(game.schema());
  game.start_round(world);
  return world;
}

PeerTicker::PeerTicker(const Game& game, std::uint64_t level_seed)
    : game_(game),
      schema_(game.schema()),
      weapons_(game.weapons()),
      level_seed_(level_seed),
      width_(frame_width(schema_)),
      aimed_fields_(schema_.input.with(flag::aimed)) {}

void PeerTicker::step(World& world, Tick tick, ConstRow inputs) {
  bool restarts = false;
  for (Slot slot = 0; slot < schema_.slots(); ++slot) {
    const auto presence = static_cast<Presence>(inputs[slot * width_]);
    if (presence == Presence::absent) {
      if (world.exists(slot)) world.destroy(slot);
      continue;
    }
    restarts = restarts || presence == Presence::restarts_round;
    if (!world.exists(slot)) game_.add_player(world, slot);
    const Row body = world.row(slot);
    if (schema_.body().is_alive(body)) game_.step_player(body, input_of(inputs, slot));
  }
  if (weapons_ != nullptr) shoot(world, tick, inputs);
  game_.step_world(world, tick);
  if (restarts) game_.start_round(world);
}

/// Every peer sees the present, so nothing is rewound.
void PeerTicker::shoot(World& world, Tick tick, ConstRow inputs) {
  const Schema& body = schema_.body();
  poses_.clear();
  hits_.clear();
  for (Slot slot = 0; slot < schema_.slots(); ++slot) {
    const ConstRow input = input_of(inputs, slot);
    if (!world.exists(slot) || !body.is_alive(world.row(slot)) || !any_set(input, aimed_fields_) ||
        !weapons_->pull_trigger(world.row(slot), input)) {
      continue;
    }
    if (poses_.empty()) {
      for (Slot each = 0; each < schema_.slots(); ++each) {
        if (world.exists(each)) poses_.push_back(pose_of(each, body, world.row(each)));
      }
    }
    const auto shot =
        weapons_->aim(slot, world.row(slot), input, spread_seed(level_seed_, slot, tick));
    if (const auto hit = shot ? weapons_->cast(*shot, poses_) : std::nullopt)
      hits_.emplace_back(*shot, *hit);
  }
  for (std::size_t turn = 0; turn < hits_.size(); ++turn) {
    const auto& [shot, hit] = hits_[landing_order(tick, turn, hits_.size())];
    if (body.life(world.row(hit.victim)) == hit.life) weapons_->wound(world, tick, shot, hit);
  }
}

}  // namespace laglab
