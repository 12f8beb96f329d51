// Chooses the moment, by the server's clock, that each frame depicts: far enough in the past to lie
// between two snapshots that have come.
#pragma once

#include "netcode/authoritative/room_format.hpp"
#include "netcode/delay_estimate.hpp"

namespace laglab {

class RenderClock {
 public:
  /// Starts from the first snapshot.
  RenderClock(const RoomFormat& format, Tick tick, Time arrival);

  void take(Tick tick, Time arrival);
  Time moment_at(Time now);

 private:
  Time wanted_lag(Time now) const;

  const RoomFormat& format_;
  DelayEstimate downlink_;
  Tick newest_;
  Time last_loss_ = -never;
  Time last_frame_;
  /// The client's clock less the moment.
  Time lag_;
};

}  // namespace laglab
