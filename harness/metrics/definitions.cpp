#include "metrics/definitions.hpp"

#include "metrics/defining.hpp"

namespace laglab {

namespace {

using namespace defining;
using enum Better;

Definitions prediction() {
  return {
      headline(known_to_client(distribution(
                   "prediction.error", Unit::metres,
                   "distance from where the client first predicted its body for an input to where "
                   "the server put it, for every predicted tick",
                   &Tally::prediction_error)),
               {".mean", ".p99"}),
      count("prediction.resets", neither, "predicted ticks voided by a death, respawn or restart",
            number(&Tally::prediction_resets)),
  };
}

Definitions corrections() {
  const Count reconciled = number(&Tally::reconciliations);
  return {
      rare_events(
          count("corrections.count", lower,
                "reconciliations that moved the present body by more than correction_threshold",
                size_of(&Tally::correction_size), reconciled)),
      rare_events(count("corrections.snaps", lower, "corrections too large to ease out",
                        number(&Tally::snaps), reconciled)),
      headline(rare_events(rate("corrections.rate", Unit::hertz, lower, "corrections a second",
                                size_of(&Tally::correction_size), reconciled))),
      counted_by("corrections.count", distribution("corrections.size", Unit::metres,
                                                   "how far a correction moved the present body",
                                                   &Tally::correction_size)),
  };
}

Definitions correction_causes() {
  Definitions all;
  for (std::size_t index = 0; index < causes.size(); ++index) {
    // Corrections that only move from one cause to another are no regression, but a bug is.
    const Better better = static_cast<Cause>(index) == Cause::simulation ? lower : neither;
    all.push_back(rare_events(
        count(causes[index].metric(), better, std::string(causes[index].meaning),
              number([index](const Tally& tally) { return tally.corrections_by_cause[index]; }),
              number(&Tally::reconciliations))));
  }
  return all;
}

Definitions inputs_and_snapshots() {
  return {
      headline(ratio("inputs.missed", Unit::share, lower,
                     "share of a player's ticks run without its input",
                     number(&Tally::inputs_missed), number(&Tally::inputs_due))),
      rate("inputs.rate", Unit::hertz, neither,
           "inputs whose turn came, a second; above the tick rate is a gain in speed",
           number(&Tally::inputs_due)),
      headline(distribution("inputs.latency", Unit::seconds,
                            "from a press to the server running it", &Tally::input_latency),
               {".mean"}),
      headline(known_to_client(distribution(
                   "inputs.response", Unit::seconds,
                   "from a press to the first frame that shows it on the player's own screen",
                   &Tally::input_response)),
               {".mean"}),
      count("actions.pressed", neither,
            "inputs with a one-shot press, such as a jump, whose turn came",
            number(&Tally::actions_pressed)),
      count("actions.run", neither, "inputs that the server ran with a press",
            number(&Tally::actions_run)),
      rare_events(count("actions.lost", lower, "how far those two differ",
                        number([](const Tally& tally) {
                          return std::abs(tally.actions_pressed - tally.actions_run);
                        }),
                        number(&Tally::inputs_due))),
      headline(known_to_client(distribution(
                   "snapshots.gap", Unit::seconds,
                   "time between arrivals of newer usable snapshots, a gap still open at the end "
                   "included",
                   &Tally::snapshot_gap)),
               {".p99"}),
      known_to_client(rate("snapshots.rate", Unit::hertz, higher, "usable snapshots a second",
                           size_of(&Tally::snapshot_bytes), number([](const Tally& tally) {
                             return tally.has_room || tally.snapshot_bytes.count() > 0;
                           }))),
      known_to_client(distribution("snapshots.bytes", Unit::bytes,
                                   "payload of each usable snapshot, header and checksum included",
                                   &Tally::snapshot_bytes)),
      distribution("snapshots.fragments", Unit::number, "datagrams that each snapshot was sent in",
                   &Tally::snapshot_fragments),
      ratio("snapshots.lost", Unit::share, lower,
            "share of snapshots that never became usable: lost, incomplete or overtaken",
            number(&Tally::snapshots_lost), number([](const Tally& tally) {
              return tally.snapshots_lost + tally.snapshot_bytes.count();
            })),
      headline(known_to_client(
                   distribution("rtt", Unit::seconds,
                                "round trip as the client measures it, less the wait at the server",
                                &Tally::round_trip)),
               {".mean"}),
  };
}

Definitions bandwidth(const std::string& name, LinkTally Tally::*link) {
  return {
      headline(rate(name + ".wire", Unit::bytes_a_second, lower,
                    "bytes a second sent, lost ones, resends and transport headers included",
                    number(link, &LinkTally::wire_bytes))),
      rate(name + ".payload", Unit::bytes_a_second, lower,
           "bytes a second sent, without transport headers",
           number(link, &LinkTally::payload_bytes)),
      pooled(Pooling::mean_per_client, Unit::bytes_a_second,
             count(name + ".peak", lower, "wire bytes sent in the worst sliding second",
                   number(link, &LinkTally::peak_wire_bytes))),
  };
}

Definitions link_behaviour(const std::string& name, LinkTally Tally::*link) {
  const Count sent = number(link, &LinkTally::sent);
  const Count dropped = number(link, &LinkTally::dropped);
  const auto dropped_by = [link](DropCause cause) {
    return number(
        [=](const Tally& tally) { return (tally.*link).dropped_by[static_cast<int>(cause)]; });
  };
  Definition delay =
      distribution(name + ".delay", Unit::seconds, "from sending to arrival",
                   [link](const Tally& tally) -> auto& { return (tally.*link).delay; });
  delay.better = neither;
  return {
      count(name + ".sent", neither, "datagrams handed to the link", sent),
      count(name + ".delivered", neither, "datagrams that arrived, extra copies included",
            number(link, &LinkTally::delivered)),
      count(name + ".dropped", neither, "datagrams dropped, for any cause", dropped),
      count(name + ".dropped.loss", neither, "dropped by random or burst loss",
            dropped_by(DropCause::loss)),
      count(name + ".dropped.outage", neither, "dropped while loss was 100%",
            dropped_by(DropCause::outage)),
      count(name + ".dropped.queue", neither, "dropped by a full queue",
            dropped_by(DropCause::queue)),
      count(name + ".dropped.mtu", neither, "dropped for being past the MTU",
            dropped_by(DropCause::mtu)),
      count(name + ".duplicated", neither, "extra copies made",
            number(link, &LinkTally::duplicated)),
      count(name + ".reordered", neither, "datagrams that arrived after a later one",
            number(link, &LinkTally::reordered)),
      count(name + ".corrupted", neither, "datagrams that arrived with a flipped bit",
            number(link, &LinkTally::corrupted)),
      count(name + ".resent", neither, "TCP segments sent again, under `transport: websocket`",
            number(link, &LinkTally::resent)),
      ratio(name + ".loss", Unit::share, neither, "share of datagrams dropped", dropped, sent),
      ratio(name + ".burst", Unit::number, neither, "mean length of a run of drops", dropped,
            number(link, &LinkTally::runs_of_drops)),
      delay,
  };
}

Definitions joined(std::initializer_list<Definitions> groups) {
  Definitions all;
  for (const Definitions& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Definitions traffic() {
  return joined({bandwidth("bandwidth.up", &Tally::up), bandwidth("bandwidth.down", &Tally::down),
                 link_behaviour("link.up", &Tally::up), link_behaviour("link.down", &Tally::down),
                 proxy_definitions()});
}

}  // namespace

const std::vector<Definition>& metric_definitions() {
  static const Definitions all =
      joined({prediction(), seen_from(Vantage::client, corrections()), correction_causes(),
              inputs_and_snapshots(), frame_definitions(), shot_definitions(),
              seen_from(Vantage::client, peer_definitions()), session_definitions(),
              seen_from(Vantage::traffic, traffic())});
  return all;
}

}  // namespace laglab
