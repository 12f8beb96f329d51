// Thins out one client's snapshots while they queue on the way. Otherwise a queue makes baselines
// old, old baselines make snapshots large, and a slow link never gets out of it.
#pragma once

#include <algorithm>
#include <utility>

#include "core/recent_peak.hpp"

namespace laglab {

class Backoff {
 public:
  /// A snapshot that left at `sent` was acknowledged at `now`.
  void acknowledged(Time sent, Time now) {
    const Time silence = now - std::exchange(last_heard_, now);
    // An acknowledgement that is only repeated says nothing of a queue: the rest may be lost.
    if (sent <= newest_) return;
    newest_ = sent;
    quickest_.add(now, sent - now);
    // A queue of snapshots does not silence the client. An outage does, and holds up the news of
    // the last snapshot that got through.
    const Time queued = now - sent + quickest_.value() - (silence > tolerated ? silence : Time{});
    pause_ = std::clamp((queued - tolerated) / 2, Time{}, longest_pause);
  }

  /// Says whether to send one now, and if so takes it as sent.
  bool allows(Time now) {
    if (now - last_sent_ < pause_) return false;
    last_sent_ = now;
    return true;
  }

 private:
  /// More than jitter and spikes come to, and well within the baselines that are kept.
  static constexpr Time tolerated = 300ms;
  static constexpr Time longest_pause = 1s;

  /// Negated. It forgets, so that a longer route is not taken for a queue for ever.
  RecentPeak quickest_{10s};
  Time newest_ = -never;
  Time last_heard_ = -never;
  Time last_sent_ = -never;
  Time pause_{};
};

}  // namespace laglab
