#include "netcode/peer/rewinding_world.hpp"

namespace laglab::peer {

RewindingWorld::RewindingWorld(const PeerContext& context, InputTable& inputs, int window)
    : context_(context),
      inputs_(inputs),
      window_(window),
      ticker_(context.game, context.lobby.level_seed),
      world_(starting_world(context.game)),
      states_(window + 1),
      hashes_(kept_peer_ticks) {}

void RewindingWorld::repair() {
  const std::optional<Tick> first = inputs_.take_first_wrong();
  if (!first) return;
  copy_row(states_[*first], world_.words());
  for (Tick tick = *first; tick < ticks_; ++tick) {
    if (tick > *first) states_.save(tick, world_.words());
    run(tick);
  }
  context_.observer.rolled_back(ticks_ - *first, world_.words());
}

bool RewindingWorld::step() {
  const Tick complete = inputs_.complete();
  if (ticks_ - window_ >= complete) return false;
  confirm();
  if (ticks_ >= complete) states_.save(ticks_, world_.words());
  run(ticks_);
  context_.observer.simulated(ticks_++, world_.words());
  return true;
}

void RewindingWorld::confirm() {
  for (const Tick end = std::min(ticks_, inputs_.complete()); confirmed_ < end; ++confirmed_) {
    states_.forget(confirmed_);
    const ConstRow state = confirmed_ + 1 < ticks_ ? states_[confirmed_ + 1] : world().words();
    const Hashes before = hashes_[confirmed_];
    Hashes& after = hashes_[confirmed_ + 1];
    after.states = static_cast<std::uint32_t>(hash_words(state, before.states));
    if (context_.has_spectators) {
      after.inputs = static_cast<std::uint32_t>(hash_words(inputs_.row(confirmed_), before.inputs));
    }
    context_.observer.confirmed(confirmed_, inputs_.row(confirmed_), state);
  }
}

}  // namespace laglab::peer
