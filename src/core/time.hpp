// Integer time, and the rates that turn a tick's index into its time.
#pragma once

#include <chrono>
#include <cstdint>

namespace laglab {

using namespace std::chrono_literals;

/// An instant, counted from the start of its owner's clock, or a span between two.
using Time = std::chrono::nanoseconds;
using Tick = std::int64_t;

/// Later than any run, yet small enough to add a span to.
inline constexpr Time never{INT64_MAX / 4};

constexpr double to_seconds(Time time) { return static_cast<double>(time.count()) / 1e9; }

/// As std::llround, which is neither constexpr nor inlined.
constexpr std::int64_t round_to_whole(double value) {
  return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5));
}

constexpr Time from_seconds(double seconds) { return Time{round_to_whole(seconds * 1e9)}; }

/// Something that happens 1 to 1,000 times a second. Each time is computed from its index, so
/// rounding never adds up.
class Rate {
 public:
  constexpr explicit Rate(double hertz)
      : millihertz_(round_to_whole(hertz * 1000)),
        period_(static_cast<std::int64_t>(
            ((Wide{1'000'000'000'000} << fraction_bits) + millihertz_ - 1) / millihertz_)),
        hertz_(static_cast<double>(millihertz_) / 1000) {}

  constexpr double hertz() const { return hertz_; }
  constexpr std::int64_t millihertz() const { return millihertz_; }
  constexpr Time period() const { return time_of(1); }

  constexpr Time time_of(Tick tick) const {
    return Time{static_cast<std::int64_t>((Wide{tick} * period_) >> fraction_bits)};
  }

  /// The last tick at or before `time`.
  constexpr Tick tick_at(Time time) const {
    auto tick = static_cast<Tick>(static_cast<double>(time.count()) * 1e-9 * hertz());
    while (time_of(tick) > time) --tick;
    while (time_of(tick + 1) <= time) ++tick;
    return tick;
  }

  /// The fewest ticks that last at least `span`.
  constexpr Tick ticks_covering(Time span) const { return tick_at(span - Time{1}) + 1; }

  constexpr bool operator==(const Rate&) const = default;

 private:
  __extension__ using Wide = __int128;
  static constexpr int fraction_bits = 32;

  std::int64_t millihertz_;
  std::int64_t period_;
  double hertz_;
};

}  // namespace laglab
