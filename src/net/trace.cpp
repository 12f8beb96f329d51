#include "net/trace.hpp"

#include <algorithm>

namespace laglab {

Time TraceReplay::delay(Time now) const {
  return has_pings() ? std::max(round_trip(now), Time{}) / 2 : Time{};
}

void Opportunities::configure(const TraceReplay& replay) {
  if (replay == replay_) return;
  replay_ = replay.has_capacity() ? replay : TraceReplay{};
  time_ = -never;
}

Time Opportunities::departure(Time ready, std::int64_t wire_bytes) {
  if (time_ <= ready) {
    index_ = first_after(ready);
    bytes_left_ = Trace::opportunity_bytes;
  }
  bytes_left_ -= wire_bytes + Trace::packet_overhead;
  for (; bytes_left_ < 0; ++index_) bytes_left_ += Trace::opportunity_bytes;
  time_ = time_of(index_);
  return time_;
}

Time Opportunities::time_of(std::int64_t index) const {
  const Trace& trace = *replay_.trace;
  const std::int64_t count = std::ssize(trace.opportunities);
  // Behind an absurdly sparse trace, a full link's departures must still fit a Time.
  const std::int64_t repeats = std::min(index / count, never / 2 / trace.period());
  return repeats * trace.period() + trace.opportunities[index % count] * 1ms - replay_.start;
}

std::int64_t Opportunities::first_after(Time time) const {
  const std::vector<std::uint32_t>& all = replay_.trace->opportunities;
  const std::int64_t millisecond = (time + replay_.start) / 1ms;
  const auto later = std::upper_bound(all.begin(), all.end(), millisecond % all.back());
  return millisecond / all.back() * std::ssize(all) + (later - all.begin());
}

}  // namespace laglab
