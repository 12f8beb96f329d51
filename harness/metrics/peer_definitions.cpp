// The metrics of lockstep and rollback.
#include "metrics/defining.hpp"

namespace laglab::defining {

Definitions peer_definitions() {
  using enum Better;
  using P = PeerTally;
  constexpr auto peer = &Tally::peer;
  const Count frames = number(peer, &P::frames);
  return {
      headline(ratio("stalls.share", Unit::share, lower,
                     "share of a peer's frames spent waiting for inputs",
                     number(peer, &P::stalled_frames), frames)),
      distribution("stalls.length", Unit::seconds, "how long each wait lasted",
                   within(peer, &P::waits)),
      rare_events(count("rollback.count", lower, "times that a peer went back over a wrong guess",
                        size_of(within(peer, &P::rollback_depth)), frames)),
      headline(counted_by("rollback.count",
                          distribution("rollback.depth", Unit::number, "ticks re-simulated by each",
                                       within(peer, &P::rollback_depth))),
               {".mean"}),
      ratio("rollback.mispredicted", Unit::share, lower,
            "share of guessed remote inputs that were wrong", number(peer, &P::wrong_guesses),
            number(peer, &P::guesses)),
      pooled(Pooling::max, Unit::number,
             count("rollback.worst_frame", lower,
                   "the most ticks simulated in one frame, the new one included",
                   number(peer, &P::worst_work), frames)),
      distribution("peers.input_delay", Unit::number,
                   "ticks from a press to the tick that it is for", within(peer, &P::input_delay)),
      ratio("peers.advantage", Unit::number, neither,
            "how many ticks a peer really was ahead of the others, on average; behind is negative",
            number(peer, &P::advantage), number(peer, &P::advantage_samples)),
      count("peers.dropped", lower, "players that a peer went on without",
            number(peer, &P::dropped), frames),
  };
}

}  // namespace laglab::defining
