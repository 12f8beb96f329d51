#include "net/tcp_sender.hpp"

#include <algorithm>
#include <utility>

#include "net/datagram.hpp"

namespace laglab {

namespace {

/// Ethernet's, for a link with no `mtu`.
constexpr int usual_packet_bytes = 1500;

// The rest are Linux's.
constexpr int smallest_segment = 48;
constexpr Time timeout_margin = 200ms;
constexpr Time longest_timeout = 120s;
/// This many later segments prove a loss at once.
constexpr int convincing_overtakers = 3;
/// Fewer must be a quarter of a round trip ahead, on a timer that is this much late.
constexpr Time timer_slack = 2ms;

}  // namespace

void TcpSender::configure(const LinkSettings& settings) {
  const int packet = settings.mtu > 0 ? settings.mtu + udp_header_bytes : usual_packet_bytes;
  largest_segment_ = std::max(packet - tcp_header_bytes, smallest_segment);
  return_latency_ = settings.return_latency;
  return_replay_ = settings.return_replay;
}

void TcpSender::write(Route& route, Time now, std::int64_t bytes) {
  advance(route, now);
  written_ += bytes;
  advance(route, now);
}

Time TcpSender::next_resend() const {
  return gaps_.empty() ? never : std::min(gaps_.front().timeout, gaps_.front().noticed);
}

Time TcpSender::next_action() const {
  const bool has_new = sent_ < written_ && timeouts_ == 0;
  return std::max({has_new ? now_ : next_resend(), now_, paused_until_});
}

void TcpSender::advance(Route& route, Time now) {
  for (Time next = next_action(); next <= now && next < never; next = next_action()) {
    now_ = next;
    if (next_resend() <= now_) {
      resend(route);
    } else {
      send_new(route);
    }
  }
  now_ = std::max(now_, now);
}

TcpSender::Progress TcpSender::take_progress() {
  const Segment oldest = segments_.front();
  segments_.pop_front();
  ++first_segment_;
  latest_arrival_ = std::max(latest_arrival_, oldest.arrival);
  return {oldest.end, latest_arrival_};
}

WireUse TcpSender::take_wire_use() { return std::exchange(wire_use_, {}); }

/// If a queue is full, pauses and gives an arrival of `never`.
TcpSender::Transmission TcpSender::transmit(Route& route, std::int64_t number, std::int64_t size,
                                            bool is_resend) {
  const Time arrival = route.carry(now_, transmissions_, size + tcp_header_bytes);
  if (arrival == never) {
    paused_until_ = route.next_room(now_);
    return {};
  }
  wire_use_.bytes += size + tcp_header_bytes;
  wire_use_.resent_segments += is_resend ? 1 : 0;
  const std::int64_t sequence = transmissions_++;
  // A damaged segment fails its checksum.
  const bool lost = route.loses(now_, sequence).has_value() || route.corrupt.strikes(sequence);
  return {number, arrival, arrival + return_latency_ + return_replay_.delay(arrival), lost,
          !lost && !is_resend && route.reorder.strikes(sequence)};
}

void TcpSender::send_new(Route& route) {
  const std::int64_t size = std::min(written_ - sent_, largest_segment_);
  const auto number = first_segment_ + static_cast<std::int64_t>(segments_.size());
  const Transmission transmission = transmit(route, number, size, false);
  if (transmission.arrival == never) return;
  sent_ += size;
  segments_.push_back({sent_, size});
  if (!transmission.lost && !transmission.held) return got_through(transmission);

  Gap gap = gap_of(transmission);
  // A sender that is already mending a loss does not wait for stragglers.
  if (gaps_.empty()) {
    gap.doubted_until =
        transmission.acknowledged + (transmission.acknowledged - now_) / 4 + timer_slack;
  }
  gaps_.push_back(gap);
}

void TcpSender::resend(Route& route) {
  const std::int64_t number = gaps_.front().transmission.segment;
  const bool timed_out = gaps_.front().noticed > now_;
  const Transmission transmission = transmit(route, number, segment(number).size, true);
  if (transmission.arrival == never) return;
  if (transmission.lost && timed_out) {
    ++timeouts_;
    gaps_[0] = gap_of(transmission);
    return;
  }
  gaps_.pop_front();
  if (transmission.lost) {
    gaps_.push_back(gap_of(transmission));
  } else {
    timeouts_ = 0;
    if (timed_out) paused_until_ = transmission.acknowledged;
    got_through(transmission);
  }
  drop_closed_gaps();
}

TcpSender::Gap TcpSender::gap_of(const Transmission& transmission) const {
  Time wait = transmission.acknowledged - now_ + timeout_margin;
  for (int doubled = 0; doubled < timeouts_ && wait < longest_timeout; ++doubled) {
    wait = std::min(2 * wait, longest_timeout);
  }
  return {transmission, now_ + wait};
}

void TcpSender::got_through(const Transmission& transmission) {
  segment(transmission.segment).arrival = transmission.arrival;
  // Older gaps have been overtaken more often, so the walk ends at the first that is settled.
  for (std::size_t index = gaps_.size(); index-- > 0;) {
    Gap& gap = gaps_[index];
    if (gap.overtakers == convincing_overtakers) break;
    if (++gap.overtakers == 1 && gap.transmission.held) {
      segment(gap.transmission.segment).arrival =
          std::max(gap.transmission.arrival, transmission.arrival);
    }
    const Time doubted_until = gap.overtakers < convincing_overtakers ? gap.doubted_until : Time{};
    gap.noticed = std::min(gap.noticed, std::max(transmission.acknowledged, doubted_until));
  }
  drop_closed_gaps();
}

/// A held segment that has been overtaken has arrived, and needs no resend.
void TcpSender::drop_closed_gaps() {
  while (!gaps_.empty() && gaps_.front().transmission.held && gaps_.front().overtakers > 0) {
    gaps_.pop_front();
  }
}

}  // namespace laglab
