// One direction of a proxied flow: the simulator's link and meter, on the real clock.
#pragma once

#include <cstdint>
#include <optional>

#include "live/event_loop.hpp"
#include "meters/link_meter.hpp"
#include "net/link.hpp"

namespace laglab {

/// Running totals of one direction over all flows, for the live figures.
struct Traffic {
  std::int64_t sent = 0;
  std::int64_t wire_bytes = 0;
  /// Dropped datagrams, or resent segments.
  std::int64_t lost = 0;
  std::int64_t delivered = 0;
  Time delay{};
};

/// What all the lanes of a proxy share.
struct LaneShare {
  EventLoop& loop;
  RunState run;
  std::size_t most_queued = 0;
  std::size_t queued = 0;
  std::size_t lanes = 0;
  /// By direction.
  std::array<Traffic, 2> traffic{};
};

class Lane {
 public:
  Lane(LaneShare& share, Subject& subject, const LinkSettings& settings, std::uint64_t seed);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  void configure(Time now, const LinkSettings& settings);

  /// Whether the proxy's memory allows `size` more bytes here.
  bool may_queue(std::size_t size) const;
  bool link_has_room(std::size_t size) const { return link_.has_room(size); }
  bool is_empty() const { return queued_ == 0; }

  void send(Time now, Bytes bytes);
  /// The next delivery due by `now`, measured as leaving at once. Waiting until `unblocked` was
  /// the receiver's doing, and is not counted as the proxy's lateness.
  std::optional<Delivery> take(Time now, Time unblocked = {});
  Time next_due() const { return link_.next_arrival(); }
  /// When something last went in or came out.
  Time last_active() const { return std::max(last_sent_, last_delivered_.value_or(Time{})); }

  /// Call it every so often, to give back the memory of heavy traffic.
  void trim();
  void check_balance() const { meter_.check_balance(link_.in_flight()); }

 private:
  LaneShare& share_;
  Traffic& traffic_;
  Histogram& lateness_;
  ProxyLinkTally& tally_;
  LinkSettings settings_;
  Link link_;
  LinkMeter meter_;
  std::size_t queued_ = 0;
  std::size_t queued_since_trim_ = 0;
  Time last_sent_{};
  std::optional<Time> last_delivered_;
};

}  // namespace laglab
