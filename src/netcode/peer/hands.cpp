#include "netcode/peer/hands.hpp"

namespace laglab::peer {

namespace {

/// Lowering the delay skips a turn's input, so it comes down one tick at a time, this far apart.
constexpr Tick ticks_between_cuts = 10;

}  // namespace

Hands::Hands(const PeerContext& context, Script& script, InputTable& inputs)
    : context_(context),
      script_(script),
      inputs_(inputs),
      slot_(context.lobby.slots[context.self]),
      delay_(context.lobby.settings.input_delay.value_or(0)),
      made_at_(kept_peer_ticks),
      frame_(frame_width(context.game.schema())),
      eyes_(context.game.schema()) {}

void Hands::follow(Tick needed, Tick tick) {
  const Tick wanted =
      std::clamp<Tick>(needed - context_.lobby.settings.max_rollback, 0, most_peer_ticks);
  if (wanted == delay_ || (wanted < delay_ && tick < last_change_ + ticks_between_cuts)) return;
  delay_ = std::max(wanted, delay_ - 1);
  last_change_ = tick;
}

void Hands::press(Time now, const RewindingWorld& game, Tick needed) {
  if (!context_.lobby.settings.input_delay) follow(needed, game.ticks());
  const Tick due = game.ticks() + delay_;
  // A longer delay leaves ticks in between, on which the player holds what was held.
  while (inputs_.count(slot_) < due) {
    inputs_.hold(inputs_.frame(slot_, inputs_.count(slot_) - 1), frame_);
    add(now);
  }
  if (inputs_.count(slot_) > due) return;
  sense_and_press(game);
  frame_[0] = static_cast<Word>(std::exchange(restarts_round_, false) ? Presence::restarts_round
                                                                      : Presence::playing);
  add(now);
}

void Hands::sense_and_press(const RewindingWorld& game) {
  eyes_.look(game.world());
  std::ranges::fill(frame_, 0);
  script_.press(eyes_.senses_of(slot_, context_.lobby.tick_rate.time_of(game.ticks())),
                Row(frame_).subspan(1));
}

void Hands::add(Time now) {
  const Tick tick = inputs_.count(slot_);
  made_at_[tick] = now;
  context_.observer.pressed(tick, ConstRow(frame_).subspan(1));
  inputs_.add(slot_, frame_);
}

}  // namespace laglab::peer
