#include "metrics/definitions.hpp"

namespace laglab {

namespace {

using Count = std::function<double(const Tally&)>;
using Definitions = std::vector<Definition>;
using enum Better;

template <class Get>
Count number(Get get) {
  return [get](const Tally& tally) { return static_cast<double>(std::invoke(get, tally)); };
}

Count size_of(Histogram Tally::*samples) {
  return number([samples](const Tally& tally) { return (tally.*samples).count(); });
}

double always(const Tally& /*tally*/) { return 1; }

Definition distribution(std::string name, Unit unit, std::string meaning,
                        std::function<const Histogram&(const Tally&)> samples) {
  return {std::move(name), unit, lower, std::move(meaning), std::move(samples)};
}

/// It has no samples while `known` is 0.
Definition count(std::string name, Better better, std::string meaning, Count amount,
                 Count known = always) {
  auto read = [amount = std::move(amount), known = std::move(known)](const Tally& tally) {
    return Fraction{amount(tally), known(tally) > 0 ? 1.0 : 0.0};
  };
  return {std::move(name), Unit::number, better, std::move(meaning), {}, read, Pooling::sum};
}

Definition ratio(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                 Count among) {
  auto read = [amount = std::move(amount), among = std::move(among)](const Tally& tally) {
    return Fraction{amount(tally), among(tally)};
  };
  return {std::move(name), unit, better, std::move(meaning), {}, read, Pooling::ratio};
}

Definition per_client(Definition definition, Unit unit) {
  definition.unit = unit;
  definition.pooling = Pooling::mean_per_client;
  return definition;
}

Definition rate(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                Count known = always) {
  auto seconds = [known = std::move(known)](const Tally& tally) {
    return known(tally) > 0 ? tally.seconds : 0;
  };
  return per_client(
      ratio(std::move(name), unit, better, std::move(meaning), std::move(amount), seconds), unit);
}

/// Each headline metric costs the others some power in a comparison, so there are few.
Definition headline(Definition definition, std::vector<std::string> endings = {""}) {
  definition.headlines = std::move(endings);
  return definition;
}

/// A few corrections come and go whenever a change moves which packets are lost.
Definition rare_events(Definition definition) {
  definition.tolerance = {.share = 0.2, .floor = definition.unit == Unit::hertz ? 0.05 : 3};
  return definition;
}

Definition counted_by(std::string count, Definition definition) {
  definition.counted_by = std::move(count);
  return definition;
}

Definitions prediction() {
  const Count reconciled = number(&Tally::reconciliations);
  return {
      headline(distribution(
                   "prediction.error", Unit::metres,
                   "distance from where the client first predicted its body for an input to where "
                   "the server put it, for every predicted tick",
                   &Tally::prediction_error),
               {".mean", ".p99"}),
      count("prediction.resets", neither, "predicted ticks voided by a death, respawn or restart",
            number(&Tally::prediction_resets)),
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

Definitions inputs_and_snapshots() {
  return {
      headline(ratio("inputs.missed", Unit::share, lower,
                     "share of a player's ticks run without its input",
                     number(&Tally::inputs_missed), number(&Tally::inputs_due))),
      headline(distribution("inputs.latency", Unit::seconds,
                            "from a press to the server running it", &Tally::input_latency),
               {".mean"}),
      headline(
          distribution("inputs.response", Unit::seconds,
                       "from a press to the first frame that shows it on the player's own screen",
                       &Tally::input_response),
          {".mean"}),
      headline(distribution(
                   "snapshots.gap", Unit::seconds,
                   "time between arrivals of newer usable snapshots, a gap still open at the end "
                   "included",
                   &Tally::snapshot_gap),
               {".p99"}),
      rate("snapshots.rate", Unit::hertz, higher, "usable snapshots a second",
           size_of(&Tally::snapshot_bytes)),
      distribution("snapshots.bytes", Unit::bytes,
                   "payload of each usable snapshot, header and checksum included",
                   &Tally::snapshot_bytes),
      headline(distribution("rtt", Unit::seconds,
                            "round trip as the client measures it, less the wait at the server",
                            &Tally::round_trip),
               {".mean"}),
  };
}

Count of_link(LinkTally Tally::*link, std::int64_t LinkTally::*member) {
  return number([=](const Tally& tally) { return tally.*link.*member; });
}

Definitions bandwidth(const std::string& name, LinkTally Tally::*link) {
  return {
      headline(rate(name + ".wire", Unit::bytes_a_second, lower,
                    "bytes a second sent, lost ones, resends and transport headers included",
                    of_link(link, &LinkTally::wire_bytes))),
      rate(name + ".payload", Unit::bytes_a_second, lower,
           "bytes a second sent, without transport headers",
           of_link(link, &LinkTally::payload_bytes)),
      per_client(count(name + ".peak", lower, "wire bytes sent in the worst sliding second",
                       of_link(link, &LinkTally::peak_wire_bytes)),
                 Unit::bytes_a_second),
  };
}

Definitions link_behaviour(const std::string& name, LinkTally Tally::*link) {
  const Count sent = of_link(link, &LinkTally::sent);
  const Count dropped = of_link(link, &LinkTally::dropped);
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
            of_link(link, &LinkTally::delivered)),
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
            of_link(link, &LinkTally::duplicated)),
      count(name + ".reordered", neither, "datagrams that arrived after a later one",
            of_link(link, &LinkTally::reordered)),
      count(name + ".corrupted", neither, "datagrams that arrived with a flipped bit",
            of_link(link, &LinkTally::corrupted)),
      count(name + ".resent", neither, "TCP segments sent again, under `transport: websocket`",
            of_link(link, &LinkTally::resent)),
      ratio(name + ".loss", Unit::share, neither, "share of datagrams dropped", dropped, sent),
      ratio(name + ".burst", Unit::number, neither, "mean length of a run of drops", dropped,
            of_link(link, &LinkTally::runs_of_drops)),
      delay,
  };
}

}  // namespace

const std::vector<Definition>& metric_definitions() {
  static const Definitions all = [] {
    Definitions joined;
    for (const Definitions& group :
         {prediction(), inputs_and_snapshots(), bandwidth("bandwidth.up", &Tally::up),
          bandwidth("bandwidth.down", &Tally::down), link_behaviour("link.up", &Tally::up),
          link_behaviour("link.down", &Tally::down)}) {
      joined.insert(joined.end(), group.begin(), group.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace laglab
