#include "netcode/authoritative/server/combat.hpp"

#include <algorithm>

namespace laglab {

Combat::Combat(const RoomContext& context, World& world)
    : format_(context.format),
      weapons_(*context.game.weapons()),
      observer_(context.observer),
      world_(world),
      spread_key_(format_.settings.secret_spread ? context.secret() : context.level_seed),
      rewinder_(format_) {}

Sight Combat::allowed_sight(Tick tick, const Aim& aim, ShotRun& run) const {
  const NetcodeSettings& settings = format_.settings;
  if (!settings.lag_compensation) return Sight::of_tick(tick);
  const double steps_a_second = format_.tick_rate.hertz() * Sight::steps_a_tick;
  const auto before = [&](Tick from, Time age) {
    return from * Sight::steps_a_tick - static_cast<std::int64_t>(to_seconds(age) * steps_a_second);
  };
  std::int64_t oldest = before(tick, settings.max_rewind);
  if (settings.rewind_clamp) oldest = std::max(oldest, before(aim.number, aim.honest_age));

  Sight sight = aim.sight;
  run.clamped = sight.moment < oldest;
  if (run.clamped) sight = {.moment = oldest};
  const std::int64_t steps = std::max<std::int64_t>(0, tick * Sight::steps_a_tick - sight.moment);
  run.rewind = from_seconds(static_cast<double>(steps) / steps_a_second);
  return sight;
}

void Combat::fire(Tick tick, Slot shooter, ConstRow input, const Aim& aim) {
  const Row body = world_.row(shooter);
  if (!weapons_.pull_trigger(body, input)) return;
  const std::optional<Shot> shot =
      weapons_.aim(shooter, body, input, spread_seed(spread_key_, shooter, aim.number));
  if (!shot) return;

  Fired fired{*shot, {.shooter = shooter, .number = aim.number}};
  const Sight sight = allowed_sight(tick, aim, fired.run);
  fired.run.hit = weapons_.cast(*shot, rewinder_.poses_at(sight, aim.visible));
  if (format_.settings.simultaneous_hits) {
    fired_.push_back(fired);
  } else {
    land(tick, fired);
  }
}

void Combat::settle(Tick tick) {
  for (std::size_t turn = 0; turn < fired_.size(); ++turn) {
    land(tick, fired_[landing_order(tick, turn, fired_.size())]);
  }
  fired_.clear();
}

void Combat::land(Tick tick, Fired& fired) {
  using enum GameEvent::Kind;
  ShotRun& run = fired.run;
  news_.push_back({shot, tick, run.shooter, 0, fired.shot.weapon});
  run.wounded = run.hit && world_.exists(run.hit->victim) &&
                format_.schema.body().life(world_.row(run.hit->victim)) == run.hit->life;
  if (run.wounded) {
    news_.push_back({hit, tick, run.shooter, run.hit->victim, run.hit->part});
    run.killed = weapons_.wound(world_, tick, fired.shot, *run.hit);
  }
  if (run.killed) news_.push_back({kill, tick, run.shooter, run.hit->victim, fired.shot.weapon});
  observer_.shot_ran(run);
}

}  // namespace laglab
