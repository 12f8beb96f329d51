// Where every entity really was on each recent tick.
#pragma once

#include <vector>

#include "core/ring.hpp"
#include "core/time.hpp"
#include "game/pose.hpp"

namespace laglab {

class Truth {
 public:
  Truth(const GameSchema& schema, Tick span) : schema_(schema), ticks_(span) {}

  void record(Tick tick, const World& world);
  void forget() { newest_ = -1; }

  Tick newest() const { return newest_; }
  /// By id, with life 0 for what is absent or has no position. Empty for a tick that is not kept.
  Poses at(Tick tick) const {
    return tick < 0 || tick > newest_ || tick <= newest_ - ticks_.size() ? Poses{} : ticks_[tick];
  }

  /// The furthest that the entity went in one tick, within `reach` ticks of `tick`.
  double longest_step(EntityId id, Tick tick, Tick reach) const;

 private:
  const GameSchema& schema_;
  Ring<std::vector<Pose>> ticks_;
  Tick newest_ = -1;
};

}  // namespace laglab
