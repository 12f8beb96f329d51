// Decides when, by the client's own clock, to make each input so that it reaches the server just
// in time.
#pragma once

#include "endpoint/observer.hpp"
#include "netcode/authoritative/room_format.hpp"
#include "netcode/delay_estimate.hpp"

namespace laglab {

/// The server reports when inputs arrived, not how early: that figure does not depend on the lead,
/// so steering by it cannot oscillate, however long the round trip.
class LeadClock {
 public:
  /// Jumps straight to the lead that the handshake's `uplink` sample calls for.
  LeadClock(const RoomFormat& format, Time now, Time uplink);

  /// A sample is an arrival by the server's clock less the sending by the client's.
  DelayEstimate& uplink() { return uplink_; }

  /// Moves the lead towards its target; called once for each wake-up that makes an input.
  void steer(Time now);

  Time due(InputNumber number) const { return format_.tick_rate.time_of(number) - lead_; }
  InputNumber last_due(Time now) const { return format_.tick_rate.tick_at(now + lead_); }
  /// The server's tick when a message sent now reaches it.
  Tick tick_on_arrival(Time now) const {
    return format_.tick_rate.tick_at(now + uplink_.usual(now));
  }

 private:
  Time slack(Time now) const;
  Time target(Time now) const { return uplink_.usual(now) + margin_ + slack(now); }

  const RoomFormat& format_;
  DelayEstimate uplink_;
  Time period_;
  Time margin_;
  Time started_;
  Time lead_;
};

}  // namespace laglab
