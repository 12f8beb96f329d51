// A timer on absolute deadlines. libuv's own count whole milliseconds, and drift.
#pragma once

#include <functional>

#include "live/event_loop.hpp"

namespace laglab {

class Timer {
 public:
  /// `on_due` may set the timer again, but not destroy it.
  Timer(EventLoop& loop, std::function<void()> on_due);

  /// Fires once, when the loop's `now()` has reached `deadline`, in place of any earlier setting.
  /// `never` cancels. A deadline in the past fires on the next turn, and sockets get their turn
  /// too.
  void set(Time deadline);
  /// `never` unless it is waiting to fire.
  Time deadline() const { return deadline_; }

 private:
  void fire();

  EventLoop& loop_;
  std::function<void()> on_due_;
  Time deadline_ = never;
  Watch watch_;
};

}  // namespace laglab
