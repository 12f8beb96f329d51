// Compares the peers' final states tick by tick, so that a desync can be given its first tick, its
// peer and its fields. The peers themselves know only that two running hashes differ.
#pragma once

#include <optional>
#include <vector>

#include "core/ring.hpp"
#include "game/game.hpp"
#include "meters/run_state.hpp"
#include "netcode/peer/saved_states.hpp"

namespace laglab {

class SyncChecker {
 public:
  /// `game` is a sound copy. Peers that are more than `span` ticks apart are not compared.
  SyncChecker(RunState& run, const Game& game, std::uint64_t level_seed, Tick span);

  /// Peers are added in order of index.
  void add_peer(Subject& subject) { peers_.push_back({&subject}); }
  /// After this the two may rightly play different games.
  void part(int peer, Slot other) { peers_[peer].lost |= 1U << other; }
  void confirmed(int peer, Tick tick, ConstRow inputs, ConstRow state);

  /// A peer has seen that the checksums of the first `ticks` ticks differ.
  void noticed(int peer, Tick ticks, int other);
  /// Raises a desync that no peer noticed.
  void finish();

 private:
  struct Peer {
    Subject* subject;
    std::uint32_t lost = 0;
    /// How many ticks it has confirmed.
    Tick ticks = 0;
  };

  /// The first word on a tick.
  struct Final {
    Tick tick = -1;
    int peer = 0;
    std::vector<Word> inputs;
  };

  bool have_parted(const Peer& a, const Peer& b) const;
  void forget_compared(Tick newest);
  void diagnose(const Final& first, int peer, ConstRow inputs, ConstRow state);
  void raise(const std::string& ending);

  RunState& run_;
  const Game& game_;
  std::uint64_t level_seed_;
  std::vector<Peer> peers_;
  Ring<Final> finals_;
  /// Those of `finals_`, from `oldest_state_` on.
  SavedStates states_;
  Tick oldest_state_ = 0;
  std::optional<Fault> found_;
  int culprit_ = 0;
  bool is_raised_ = false;
};

}  // namespace laglab
