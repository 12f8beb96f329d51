// What a peer knows of its link to one other player: what has got through, how long that takes, and
// who is ahead.
#pragma once

#include <optional>

#include "core/ring.hpp"
#include "netcode/delay_estimate.hpp"
#include "netcode/peer/context.hpp"
#include "netcode/peer/turn_clock.hpp"

namespace laglab::peer {

class Remote {
 public:
  Remote(const PeerContext& context, Address at);

  /// Takes a header that arrived when this peer was `position` steps into the game. `made_at` says
  /// when each of this peer's inputs first left.
  void take(const Header& header, Time arrival, std::int64_t position, const Ring<Time>& made_at,
            const TurnClock& clock);
  /// The part of the next header that is about this link.
  Header header(Time now, const TurnClock& clock) const;

  /// How many steps this peer's next turn should be stretched by, to draw level.
  double stretch(bool leads_the_fine_tuning) const;
  /// This peer has had to wait, which levels the two by itself and spoils a round trip's samples.
  void note_wait(Time now);
  /// How many ticks it takes an input to get there, even a late one.
  Tick ticks_needed(Time now) const;

  Address address;
  Slot slot;
  Channel channel;
  /// Empty until it has been heard.
  std::optional<Time> last_heard;
  /// When its newest input came.
  Time last_input{};
  /// How many ticks it has said are final.
  Tick confirmed = 0;
  /// Its oldest checksum that this peer has not caught up with.
  std::optional<Checksum> unchecked;

 private:
  void measure_round_trip(const Header& header, Time arrival, const Ring<Time>& made_at,
                          const TurnClock& clock);

  const PeerContext& context_;
  Tick acknowledged_ = 0;
  std::optional<DelayEstimate> round_trip_;
  std::optional<std::int64_t> advantage_;
  /// In steps: how far ahead this peer is, and the mean delay of the two directions.
  double lead_ = 0;
  double latency_ = 0;
  Time unsettled_until_ = -never;
};

}  // namespace laglab::peer
