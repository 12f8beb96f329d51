// What peers report as it happens. A state is a row as `World::words` gives it.
#pragma once

#include "endpoint/observer.hpp"

namespace laglab {

/// One turn of a peer's loop.
struct PeerFrame {
  /// How many ticks the state on its screen has been through.
  Tick ticks = 0;
  /// It could not run a tick, for want of inputs.
  bool stalled = false;
  Tick input_delay = 0;
};

class PeerObserver {
 public:
  virtual ~PeerObserver() = default;

  virtual void pressed(Tick tick, ConstRow input) = 0;
  /// The first time only, whether or not its inputs were guessed.
  virtual void simulated(Tick tick, ConstRow state) = 0;
  /// A remote input came for a tick that had run with a guess.
  virtual void judged_guess(bool was_right) = 0;
  /// `depth` ticks ran again, and the present state is now `state`.
  virtual void rolled_back(Tick depth, ConstRow state) = 0;
  /// The tick is final. `inputs` holds, for each slot, its presence and then its input.
  virtual void confirmed(Tick tick, ConstRow inputs, ConstRow state) = 0;
  virtual void framed(const PeerFrame& frame) = 0;
  virtual void measured_round_trip(Time round_trip) = 0;
  /// From now on this peer takes nothing from the player of `slot`.
  virtual void lost(Slot slot, bool timed_out) = 0;
  /// The checksum of the first `ticks` ticks differs from that of `other`.
  virtual void desynced(Tick ticks, Address other) = 0;
  virtual void diverged(Fault fault) = 0;
};

}  // namespace laglab
