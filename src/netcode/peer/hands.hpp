// Makes the local player's inputs, a delay ahead of the tick that is about to run.
#pragma once

#include <vector>

#include "netcode/peer/eyes.hpp"
#include "netcode/peer/rewinding_world.hpp"

namespace laglab::peer {

class Hands {
 public:
  Hands(const PeerContext& context, Script& script, InputTable& inputs);

  /// Makes the inputs that are due, if any. `needed` is the ticks that the slowest link takes.
  void press(Time now, const RewindingWorld& game, Tick needed);
  /// The next input asks for it.
  void restart_round() { restarts_round_ = true; }

  Tick delay() const { return delay_; }
  /// By tick.
  const Ring<Time>& made_at() const { return made_at_; }

 private:
  void follow(Tick needed, Tick tick);
  void sense_and_press(const RewindingWorld& game);
  void add(Time now);

  const PeerContext& context_;
  Script& script_;
  InputTable& inputs_;
  Slot slot_;
  Tick delay_;
  Tick last_change_ = 0;
  bool restarts_round_ = false;
  Ring<Time> made_at_;
  std::vector<Word> frame_;
  Eyes eyes_;
};

}  // namespace laglab::peer
