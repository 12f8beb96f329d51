// The metrics of seeing others, shooting at them, and staying in the room.
#include "metrics/defining.hpp"

namespace laglab::defining {

using enum Better;

namespace {

Definition count_in_room(std::string name, Better better, std::string meaning, Count amount) {
  return count(std::move(name), better, std::move(meaning), std::move(amount),
               number(&Tally::has_room));
}

/// Positions are rounded for other players, which alone moves this by a centimetre.
Definition of_rounded_positions(Definition definition) {
  definition.tolerance = {.share = 0.1, .floor = 0.01};
  return definition;
}

}  // namespace

Definitions frame_definitions() {
  using F = FrameTally;
  constexpr auto frames = &Tally::frames;
  const Count drawn = number(frames, &F::drawn);
  const Count with_others = number(frames, &F::with_others);
  return {
      known_to_client(distribution(
          "interpolation.delay", Unit::seconds,
          "how far a frame's moment is behind the newest snapshot that could have come, "
          "at the link's usual delay",
          within(frames, &F::delay))),
      of_rounded_positions(distribution(
          "interpolation.error", Unit::metres,
          "distance from each drawn remote entity to where it really was at that moment",
          within(frames, &F::error))),
      pooled(Pooling::max, Unit::share,
             known_to_client(count(
                 "interpolation.warp.max", lower,
                 "the most that the render clock ran fast or slow against the client's own; a "
                 "step of over 100 ms shows as discontinuities instead",
                 number(frames, &F::warp), with_others))),
      known_to_client(ratio("interpolation.extrapolated", Unit::share, lower,
                            "share of frames that drew something past its newest snapshot",
                            number(frames, &F::extrapolated), with_others)),
      ratio("interpolation.mismatched", Unit::share, lower,
            "share of frames that lacked an entity that the server was showing the client at that "
            "moment, or drew one that it was not",
            number(frames, &F::mismatched), number(frames, &F::roll_calls)),
      rare_events(count("interpolation.discontinuities", lower,
                        "times that a drawn body, the client's own included, moved 10 cm more in a "
                        "frame than its real speed or an easing error explains",
                        number([](const Tally& tally) {
                          return tally.frames.discontinuities + tally.frames.own_discontinuities;
                        }),
                        drawn)),
      rare_events(count("interpolation.discontinuities.own", lower,
                        "those of the client's own body", number(frames, &F::own_discontinuities),
                        drawn)),
      rare_events(count("interpolation.discontinuities.drawing", lower,
                        "those that took the client's own body away from where it was simulated, "
                        "with no correction behind them",
                        number(frames, &F::drawing_faults), drawn)),
      rare_events(count("interpolation.frozen", lower,
                        "frames in which a moving body stood still: the client's own for want of a "
                        "new tick, or another over 10 cm from its true place",
                        number(frames, &F::frozen), drawn)),
  };
}

Definitions shot_definitions() {
  using S = ShotTally;
  constexpr auto shots = &Tally::shots;
  const Count fired = number(shots, &S::fired);
  return {
      count_in_room("shots.fired", neither, "shots that the server ran", fired),
      count_in_room("shots.hit", neither, "shots that struck a living body, a team-mate's included",
                    number(shots, &S::hit)),
      count_in_room("shots.too_late", neither,
                    "shots that met a body that had died since the shooter saw it",
                    number(shots, &S::too_late)),
      count_in_room("shots.kills", neither, "shots that killed", number(shots, &S::kills)),
      count_in_room("shots.deaths", neither, "times shot dead", number(shots, &S::deaths)),
      ratio("shots.disagreed", Unit::share, lower,
            "share of shots for which the shooter's screen and the server differ on the victim or "
            "the hitbox",
            number(shots, &S::disagreed), number(shots, &S::compared)),
      ratio("shots.clamped", Unit::share, lower, "share of shots whose rewind hit a limit",
            number(shots, &S::clamped), fired),
      distribution("shots.rewind", Unit::seconds, "how far back the server looked for each shot",
                   within(shots, &S::rewind)),
      distribution("shots.peek_advantage", Unit::seconds,
                   "for each wound dealt to a client, the head start of a shooter who steps out of "
                   "cover: from its press to the server, plus the age of the victim's screen",
                   within(shots, &S::peek_advantage)),
      ratio(
          "shots.behind_cover", Unit::share, lower,
          "share of wounds taken when the server already had the victim out of the shooter's sight",
          number(shots, &S::behind_cover), number(shots, &S::wounds_taken)),
      distribution("events.latency", Unit::seconds,
                   "from a shot, hit or kill to its arrival at a client that can see the shooter",
                   within(shots, &S::event_latency)),
      rare_events(count("events.lost", lower,
                        "events that a later one overtook, and so never took effect",
                        number(shots, &S::events_lost), size_of(within(shots, &S::event_latency)))),
  };
}

Definitions session_definitions() {
  const auto refused = [](const char* name, std::size_t refusal, const char* meaning) {
    return count_in_room(name, neither, meaning,
                         number([=](const Tally& tally) { return tally.refused[refusal]; }));
  };
  return {
      distribution(
          "recovery.time", Unit::seconds,
          "from the end of a timed fault until the client has taken a snapshot sent since, "
          "and an input pressed since has run just as predicted; between peers, until an input "
          "pressed since is final",
          &Tally::recovery),
      known_to_client(count_in_room("sessions.reconnects", lower,
                                    "connections after the client's first",
                                    number(&Tally::reconnects))),
      count("sessions.timeouts", lower,
            "times that the server, or the other peers, gave up waiting for the client",
            number(&Tally::timeouts)),
      count_in_room("sessions.slots_lost", lower, "times that the client came back as a new player",
                    number(&Tally::slots_lost)),
      refused("refused.oversize", 0, "datagrams that the server refused for a message over 4 kB"),
      refused("refused.rate", 1, "refused for coming too often"),
      refused("refused.unreadable", 2, "refused as damaged, malformed or of no present connection"),
      refused("refused.token", 3, "hellos whose token the server did not know"),
      refused("refused.order", 4, "kicks and restarts without the owner key"),
  };
}

}  // namespace laglab::defining
