// The ways to define a metric, and the groups of definitions that use them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "metrics/definitions.hpp"

namespace laglab::defining {

using Count = std::function<double(const Tally&)>;
using Definitions = std::vector<Definition>;

template <class Get>
Count number(const Get& get) {
  return [get](const Tally& tally) { return static_cast<double>(std::invoke(get, tally)); };
}

/// A member of one part of the tally.
template <class Part, class Value>
auto within(Part Tally::*part, Value Part::*member) {
  return [=](const Tally& tally) -> const Value& { return tally.*part.*member; };
}

template <class Part, class Value>
Count number(Part Tally::*part, Value Part::*member) {
  return number(within(part, member));
}

Count size_of(const std::function<const Histogram&(const Tally&)>& samples);
double always(const Tally& tally);

Definition distribution(std::string name, Unit unit, std::string meaning,
                        std::function<const Histogram&(const Tally&)> samples);
/// It has no samples while `known` is 0.
Definition count(std::string name, Better better, std::string meaning, Count amount,
                 Count known = always);
Definition ratio(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                 Count among);
Definition rate(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                Count known = always);

/// A count of something else, pooled another way.
Definition pooled(Pooling pooling, Unit unit, Definition definition);
/// Each headline metric costs the others some power in a comparison, so there are few.
Definition headline(Definition definition, std::vector<std::string> endings = {""});
/// A few such events come and go whenever a change moves which packets are lost.
Definition rare_events(Definition definition);
Definition counted_by(std::string count, Definition definition);
/// Without one of these, a metric is null unless both ends are in one process.
Definition known_to_client(Definition definition);
Definitions seen_from(Vantage vantage, Definitions definitions);

Definitions frame_definitions();
Definitions shot_definitions();
Definitions session_definitions();
Definitions peer_definitions();
Definitions proxy_definitions();

}  // namespace laglab::defining
