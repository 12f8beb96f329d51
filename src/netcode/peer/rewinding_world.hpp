// A peer's copy of the game: it runs ahead on guesses, goes back when one was wrong, and keeps a
// running hash of the ticks that are final.
#pragma once

#include "netcode/peer/input_table.hpp"
#include "netcode/peer/protocol.hpp"
#include "netcode/peer/saved_states.hpp"

namespace laglab::peer {

class RewindingWorld {
 public:
  /// `window` is how many ticks may run on guesses.
  RewindingWorld(const PeerContext& context, InputTable& inputs, int window);

  const World& world() const { return world_; }
  /// How many ticks have run, and how many of those are final.
  Tick ticks() const { return ticks_; }
  Tick confirmed() const { return confirmed_; }

  /// Runs again from the first wrong guess, if there was one.
  void repair();
  /// Runs one more tick, unless the window is full.
  bool step();
  /// Makes final the ticks whose inputs are all known. They have been repaired.
  void confirm();

  /// Both are for a count of ticks that are final and still kept.
  Checksum checksum(Tick ticks) const { return {ticks, hashes_[ticks].states}; }
  std::uint32_t history(Tick ticks) const { return hashes_[ticks].inputs; }
  bool keeps(Tick ticks) const {
    return ticks >= 0 && ticks <= confirmed_ && ticks > confirmed_ - kept_peer_ticks;
  }

  /// Another peer's, of ticks that are final here too.
  bool contradicts(const Checksum& theirs) const {
    return keeps(theirs.ticks) && hashes_[theirs.ticks].states != theirs.hash;
  }

 private:
  struct Hashes {
    std::uint32_t states = 0;
    std::uint32_t inputs = 0;
  };

  void run(Tick tick) { ticker_.step(world_, tick, inputs_.prepare(tick)); }

  const PeerContext& context_;
  InputTable& inputs_;
  int window_;
  PeerTicker ticker_;
  World world_;
  /// Both by the number of ticks run. A state is saved only while the next tick is not final.
  SavedStates states_;
  Ring<Hashes> hashes_;
  Tick ticks_ = 0;
  Tick confirmed_ = 0;
};

}  // namespace laglab::peer
