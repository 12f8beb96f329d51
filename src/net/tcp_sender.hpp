// When each byte of a TCP stream can be read at the far end. It follows Linux's loss recovery with
// Nagle's algorithm off, and deals in counts of bytes, never in the bytes themselves.
#pragma once

#include <cstdint>

#include "core/fifo.hpp"
#include "net/route.hpp"

namespace laglab {

/// IPv4 and TCP headers, with the timestamp option that Linux sends.
inline constexpr int tcp_header_bytes = 52;

/// What has gone on the wire.
struct WireUse {
  std::int64_t bytes = 0;
  std::int64_t resent_segments = 0;
};

class TcpSender {
 public:
  /// The stream up to offset `end` is whole at the far end from `arrival` on.
  struct Progress {
    std::int64_t end = 0;
    Time arrival{};
  };

  void configure(const LinkSettings& settings);

  /// Adds to the stream at `now`, and sends what may be sent.
  void write(Route& route, Time now, std::int64_t bytes);

  /// When it will next send something with no further write; `never` if it will not.
  Time next_action() const;
  /// Sends all that is due up to `now`, each segment at its own time.
  void advance(Route& route, Time now);

  /// Whether the oldest segment's arrival is decided. It may lie in the future.
  bool has_progress() const { return !segments_.empty() && segments_.front().arrival != never; }
  Progress take_progress();

  /// Since the last call.
  WireUse take_wire_use();

 private:
  struct Segment {
    std::int64_t end = 0;
    std::int64_t size = 0;
    /// `never` until a transmission gets through.
    Time arrival = never;
  };

  struct Transmission {
    std::int64_t segment = 0;
    Time arrival = never;
    /// When the sender would hear of that arrival.
    Time acknowledged = never;
    bool lost = false;
    /// It arrives right behind the next one that gets through.
    bool held = false;
  };

  /// A transmission that has not got through.
  struct Gap {
    Transmission transmission;
    Time timeout{};
    /// Until then the sender would put the gap down to reordering.
    Time doubted_until{};
    /// When acknowledgements of later transmissions give it away.
    Time noticed = never;
    int overtakers = 0;
  };

  Segment& segment(std::int64_t number) { return segments_[number - first_segment_]; }
  Time next_resend() const;
  Transmission transmit(Route& route, std::int64_t number, std::int64_t size, bool is_resend);
  void send_new(Route& route);
  void resend(Route& route);
  Gap gap_of(const Transmission& transmission) const;
  void got_through(const Transmission& transmission);
  void drop_closed_gaps();

  std::int64_t largest_segment_ = 0;
  Time return_latency_{};
  TraceReplay return_replay_;

  Time now_{};
  /// Nothing is sent before this: a queue is full, or the resend after a timeout is on its way.
  Time paused_until_{};
  /// In a row. While there are any, only the oldest gap is sent again.
  int timeouts_ = 0;
  std::int64_t written_ = 0;
  std::int64_t sent_ = 0;
  std::int64_t transmissions_ = 0;
  Time latest_arrival_{};
  WireUse wire_use_;

  /// From the oldest that has not been reported as progress, whose number is `first_segment_`.
  Fifo<Segment> segments_;
  std::int64_t first_segment_ = 0;
  /// In the order of their transmissions.
  Fifo<Gap> gaps_;
};

}  // namespace laglab
