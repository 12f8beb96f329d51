#include "meters/sync_checker.hpp"

#include <fmt/core.h>

#include <bit>

#include "game/world_diff.hpp"
#include "netcode/peer/peer_tick.hpp"

namespace laglab {

namespace {

/// Enough to see the pattern, and few enough to read.
constexpr std::size_t fields_named = 4;

}  // namespace

SyncChecker::SyncChecker(RunState& run, const Game& game, std::uint64_t level_seed, Tick span)
    : run_(run), game_(game), level_seed_(level_seed), finals_(span), states_(span) {}

bool SyncChecker::have_parted(const Peer& a, const Peer& b) const {
  const auto has_lost = [](const Peer& one, const Peer& other) {
    const Slot slot = other.subject->slot;
    return slot == no_slot ? false : (one.lost >> slot & 1) != 0;
  };
  return has_lost(a, b) || has_lost(b, a);
}

void SyncChecker::confirmed(int peer, Tick tick, ConstRow inputs, ConstRow state) {
  peers_[peer].ticks = tick + 1;
  Final& first = finals_[tick];
  if (found_ || first.tick > tick) return;
  const Peer& own = peers_[peer];
  const bool are_apart = first.tick == tick && have_parted(own, peers_[first.peer]);
  // When players have split up, it is the larger party that goes on being compared.
  if (first.tick < tick ||
      (are_apart && std::popcount(own.lost) < std::popcount(peers_[first.peer].lost))) {
    if (first.tick < tick) forget_compared(tick);
    first.tick = tick;
    first.peer = peer;
    first.inputs.assign(inputs.begin(), inputs.end());
    states_.save(tick, state);
    return;
  }
  if (are_apart || (same_row(state, states_[tick]) && same_row(inputs, first.inputs))) return;
  // A spectator follows whichever party it was listening to.
  const bool has_split =
      std::ranges::any_of(peers_, [](const Peer& each) { return each.lost != 0; });
  if (!own.subject->is_spectator || !has_split || same_row(inputs, first.inputs))
    diagnose(first, peer, inputs, state);
}

/// The slowest peer still needs the state before its next tick, for a diagnosis.
void SyncChecker::forget_compared(Tick newest) {
  Tick slowest = newest;
  for (const Peer& each : peers_) {
    if (each.subject->leaves == never) slowest = std::min(slowest, each.ticks);
  }
  oldest_state_ = std::max(oldest_state_, newest - finals_.size());
  while (oldest_state_ < slowest - 1) states_.forget(oldest_state_++);
}

void SyncChecker::diagnose(const Final& first, int peer, ConstRow inputs, ConstRow state) {
  // The one that a sound copy of the game disagrees with is the one that went wrong.
  World sound = starting_world(game_);
  const Final& before = finals_[first.tick - 1];
  if (first.tick > 0 && before.tick == first.tick - 1)
    copy_row(states_[before.tick], sound.words());
  PeerTicker(game_, level_seed_).step(sound, first.tick, inputs);
  const bool first_is_wrong = same_row(sound.words(), state);
  culprit_ = first_is_wrong ? first.peer : peer;
  const std::string& witness = peers_[first_is_wrong ? peer : first.peer].subject->name;

  found_ = Fault{"desync", first.tick};
  if (!same_row(inputs, first.inputs)) {
    found_->message = fmt::format("it ran the tick with other inputs than {}", witness);
    return;
  }
  const ConstRow first_state = states_[first.tick];
  const auto fields = differing_fields(game_.schema(), first_is_wrong ? first_state : state,
                                       first_is_wrong ? state : first_state, fields_named + 1);
  found_->field = fields.front().field;
  found_->message = fmt::format("on the same inputs its state differs from {}'s:", witness);
  for (std::size_t index = 0; index < std::min(fields.size(), fields_named); ++index) {
    found_->message += fmt::format("{} {} is {}, not {}", index == 0 ? "" : ";",
                                   fields[index].field, fields[index].first, fields[index].second);
  }
  if (fields.size() > fields_named) found_->message += "; and more";
}

void SyncChecker::noticed(int peer, Tick ticks, int other) {
  if (is_raised_) return;
  if (!found_) {
    culprit_ = peer;
    found_ = Fault{
        "desync", ticks - 1, "",
        fmt::format("by this tick its checksum differs from {}'s", peers_[other].subject->name)};
  }
  raise(fmt::format(". The checksums caught it at tick {}, and play halted", ticks - 1));
  for (const Peer& each : peers_) each.subject->leave();
}

void SyncChecker::finish() {
  if (found_ && !is_raised_) raise(". No peer noticed");
}

void SyncChecker::raise(const std::string& ending) {
  is_raised_ = true;
  found_->message += ending;
  run_.diverge(peers_[culprit_].subject->name, *found_);
}

}  // namespace laglab
