#include "net/route.hpp"

#include <algorithm>

namespace laglab {

Route::Route(std::uint64_t seed)
    : reorder{stream_seed(seed, "reorder")},
      duplicate{stream_seed(seed, "duplicate")},
      corrupt{stream_seed(seed, "corrupt")},
      loss_(stream_seed(seed, "loss")),
      delay_(stream_seed(seed, "delay")),
      netem_(stream_seed(seed, "netem")) {}

void Route::configure(const LinkSettings& settings) {
  reorder.chance = Chance(settings.reorder);
  duplicate.chance = Chance(settings.duplicate);
  corrupt.chance = Chance(settings.corrupt);
  loss_.configure(settings.loss, settings.burst);
  delay_.configure(settings);
  bottleneck_.configure(settings);
  outage_ = settings.outage;
  hold_ = settings.hold;
  replay_ = settings.replay;
  netem_.configure(settings.netem);
  is_plain_ = outage_ == Cycle{} && hold_ == Cycle{} && !replay_.has_pings() &&
              settings.netem == NetemSettings{};
}

Time Route::next_room(Time now) const {
  const auto if_ahead = [&](Time time) { return time > now ? time : never; };
  return std::min(if_ahead(bottleneck_.next_departure()), if_ahead(netem_.next_room()));
}

std::optional<DropCause> Route::extras_lose(Time now, std::int64_t sequence) {
  const bool lost = netem_.loses(sequence);
  if (outage_.wait_at(now) > Time{} || replay_.loses(now)) return DropCause::outage;
  return lost ? std::optional(DropCause::loss) : std::nullopt;
}

Time Route::carry_with_extras(Time now, std::int64_t sequence, std::int64_t wire_bytes) {
  if (!netem_.has_room(now)) return never;
  Time arrival = now;
  if (!netem_.is_early(sequence)) {
    const Time departure = bottleneck_.departure(now, wire_bytes);
    if (departure == never) return never;
    arrival = delay_.arrival(departure + hold_.wait_at(departure) + replay_.delay(now), sequence);
  }
  netem_.admit(arrival);
  return arrival;
}

}  // namespace laglab
