// A recording of a real network, which a link replays over and over.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/time.hpp"

namespace laglab {

/// It holds either capacity or pings.
struct Trace {
  /// Mahimahi's: a packet of 1,500 B and the 4 B that each packet costs on top.
  static constexpr std::int64_t packet_overhead = 4;
  static constexpr std::int64_t opportunity_bytes = 1500 + packet_overhead;
  static constexpr Time lost{-1};

  /// The milliseconds at which `opportunity_bytes` may leave, in order. The last is above 0.
  std::vector<std::uint32_t> opportunities;
  /// One for each `interval`, or `lost`.
  std::vector<Time> round_trips;
  Time interval{};

  bool is_capacity() const { return !opportunities.empty(); }
  Time period() const {
    return is_capacity() ? opportunities.back() * 1ms : std::ssize(round_trips) * interval;
  }
};

struct TraceReplay {
  /// Null replays nothing.
  std::shared_ptr<const Trace> trace;
  /// How far into the trace the link's time 0 lies.
  Time start{};

  bool has_capacity() const { return trace && trace->is_capacity(); }
  bool has_pings() const { return trace && !trace->is_capacity(); }

  bool loses(Time now) const { return has_pings() && round_trip(now) == Trace::lost; }
  /// Half the round trip that was recorded for `now`, or 0.
  Time delay(Time now) const;

  bool operator==(const TraceReplay&) const = default;

 private:
  Time round_trip(Time now) const {
    return trace->round_trips[(now + start) / trace->interval % std::ssize(trace->round_trips)];
  }
};

/// Hands out a capacity trace's opportunities. Packets share and straddle them.
class Opportunities {
 public:
  void configure(const TraceReplay& replay);
  bool is_limited() const { return replay_.trace != nullptr; }

  /// When the last byte leaves of a packet that is ready at `ready`, behind all earlier ones.
  Time departure(Time ready, std::int64_t wire_bytes);

 private:
  Time time_of(std::int64_t index) const;
  std::int64_t first_after(Time time) const;

  TraceReplay replay_;
  /// The one in use, counted on through the repeats, and what is left of it.
  std::int64_t index_ = 0;
  std::int64_t bytes_left_ = 0;
  Time time_ = -never;
};

}  // namespace laglab
