#include "net/loss.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// With two on average, a window is cheap to walk and seldom empty.
constexpr double redraws_per_window = 2;

}  // namespace

void Loss::configure(double share, const Burst& burst) {
  if (share == share_ && burst == burst_) return;
  share_ = share;
  burst_ = burst;
  next_ = after_loss_ = after_delivery_ = Chance(share);
  window_ = Time{};
  if (share <= 0 || is_outage()) return;

  if (burst.time > Time{}) {
    // A redraw ends a burst with chance 1 - share, so this spacing gives the asked mean length.
    const double spacing = to_seconds(burst.time) * (1 - share);
    window_ = std::max(Time{1}, from_seconds(spacing * redraws_per_window));
    settled_until_ = -never;
  } else if (burst.packets > 0) {
    const double recovery = 1 / std::max(burst.packets, 1.0);
    after_loss_ = Chance(1 - recovery);
    after_delivery_ = Chance(share * recovery / (1 - share));
  }
}

// A two-state process in continuous time is the same as one whose state is drawn afresh at the
// instants of a Poisson process. Each window of time has its own stream of those redraws, so the
// state at any time is found in a few draws, and does not depend on when else it was asked for.
void Loss::find_state_at(Time now) {
  const auto length = static_cast<double>(window_.count());
  const Chance loss(share_);
  std::int64_t window = now / window_ - (now % window_ < Time{} ? 1 : 0);
  settled_until_ = (window + 1) * window_;
  for (bool found = false; !found; --window) {
    Random random(seed_ + window);
    for (double offset = 0;;) {
      offset += sample_exponential(random) * (length / redraws_per_window);
      if (offset >= length) break;
      const Time redraw = window * window_ + Time{static_cast<std::int64_t>(offset)};
      if (redraw > now) {
        settled_until_ = redraw;
        break;
      }
      losing_ = loss.happens(random);
      found = true;
    }
  }
}

}  // namespace laglab
