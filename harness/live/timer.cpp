#include "live/timer.hpp"

#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

int open_timer() {
  const int descriptor = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
  if (descriptor < 0) throw IoError(std::string("cannot make a timer: ") + std::strerror(errno));
  return descriptor;
}

}  // namespace

Timer::Timer(EventLoop& loop, std::function<void()> on_due)
    : loop_(loop),
      on_due_(std::move(on_due)),
      watch_(loop, open_timer(), [this](Readiness) { fire(); }) {
  watch_.want({.to_read = true});
}

void Timer::set(Time deadline) {
  deadline = std::min(deadline, never);
  if (std::exchange(deadline_, deadline) == deadline) return;
  itimerspec setting{};
  if (deadline < never) {
    const Time due = loop_.origin().time_since_epoch() + std::max(deadline, Time{});
    setting.it_value = {.tv_sec = due / 1s, .tv_nsec = (due % 1s).count()};
  }
  timerfd_settime(watch_.descriptor(), TFD_TIMER_ABSTIME, &setting, nullptr);
}

void Timer::fire() {
  // There is nothing to read if an earlier callback of this turn has moved the deadline.
  std::uint64_t expiries = 0;
  if (read(watch_.descriptor(), &expiries, sizeof expiries) < 0) return;
  deadline_ = never;
  on_due_();
}

}  // namespace laglab
