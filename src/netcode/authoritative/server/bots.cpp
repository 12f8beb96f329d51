#include "netcode/authoritative/server/bots.hpp"

namespace laglab {

Bots::Bots(const RoomContext& context, Match& match)
    : context_(context),
      match_(match),
      bots_(context.make_bot ? context.format.schema.slots() : 0),
      input_(context.format.schema.input.size()) {
  for (Slot slot = 0; slot < std::ssize(bots_); ++slot) fill(slot);
}

void Bots::fill(Slot slot) {
  if (bots_.empty()) return;
  bots_[slot] = {context_.make_bot(slot), match_.tick()};
  match_.add_body(slot);
}

void Bots::evict(Slot slot) {
  if (bots_.empty()) return;
  bots_[slot] = {};
  match_.remove_body(slot);
}

void Bots::look(Scene& scene) {
  seen_ = scene.tick();
  for (Slot slot = 0; slot < std::ssize(bots_); ++slot) {
    Bot& bot = bots_[slot];
    if (!bot.script) continue;
    scene.update_visible(slot, bot.visible);
    bot.others.clear();
    for (const EntityId id : bot.visible) {
      if (scene.has_position(id)) bot.others.push_back(scene.pose(id));
    }
  }
}

void Bots::play() {
  const Tick tick = match_.tick();
  for (Slot slot = 0; slot < std::ssize(bots_); ++slot) {
    const Bot& bot = bots_[slot];
    if (!bot.script) continue;
    std::ranges::fill(input_, 0);
    bot.script->press({context_.format.tick_rate.time_of(tick - bot.began),
                       match_.world().row(slot), slot, bot.others},
                      input_);
    if (match_.move(slot, input_)) {
      match_.fire(slot, input_, {tick, Sight::of_tick(seen_), never, bot.visible});
    }
  }
}

}  // namespace laglab
