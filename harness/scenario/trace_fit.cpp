#include "scenario/trace_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "metrics/units.hpp"
#include "net/delay.hpp"
#include "scenario/limits.hpp"

namespace laglab {

namespace {

/// A pause in capacity that a player would notice, and that no plain rate explains.
constexpr Time shortest_hold = 200ms;

struct Spread {
  double least, p5, p50, p95, p99, most;
};

/// A stretch of a trace in which nothing gets through.
struct Silence {
  Time start;
  Time length;
};

/// By nearest rank.
Spread spread_of(std::vector<Time> times) {
  std::erase(times, Trace::lost);
  std::sort(times.begin(), times.end());
  const auto at = [&](std::size_t percent) {
    return to_seconds(times[std::max<std::size_t>((times.size() * percent + 99) / 100, 1) - 1]);
  };
  return {at(0), at(5), at(50), at(95), at(99), at(100)};
}

std::string in_words(double seconds) { return format_quantity(seconds, Unit::seconds); }

std::string in_words(const Spread& spread) {
  return fmt::format("RTT min {}, p50 {}, p95 {}, p99 {}, max {}", in_words(spread.least),
                     in_words(spread.p50), in_words(spread.p95), in_words(spread.p99),
                     in_words(spread.most));
}

std::vector<Silence> silences_of(const Trace& trace) {
  std::vector<Silence> silences;
  Time now{};
  for (const std::uint32_t millisecond : trace.opportunities) {
    const Time next = millisecond * 1ms;
    if (next > now) silences.push_back({now, next - now});
    now = next;
  }
  for (const Time round_trip : trace.round_trips) {
    if (round_trip == Trace::lost) {
      if (silences.empty() || silences.back().start + silences.back().length < now) {
        silences.push_back({now, {}});
      }
      silences.back().length += trace.interval;
    }
    now += trace.interval;
  }
  return silences;
}

Time total_length(const std::vector<Silence>& silences) {
  Time total{};
  for (const Silence& silence : silences) total += silence.length;
  return total;
}

/// Bytes a second, in packets of 1,500 B.
double mean_rate(const Trace& trace) {
  const auto bytes =
      std::ssize(trace.opportunities) * (Trace::opportunity_bytes - Trace::packet_overhead);
  return static_cast<double>(bytes) / to_seconds(trace.period());
}

/// To three digits, which is all that a fit can claim.
double rounded(double value, Unit unit) {
  return value > 0 ? parse_quantity(format_quantity(value, unit), unit) : 0;
}
Time rounded(Time time) { return from_seconds(rounded(to_seconds(time), Unit::seconds)); }

LinkPatch fit_capacity(const Trace& trace) {
  LinkPatch patch{.rate = std::min(rounded(mean_rate(trace), Unit::bytes_a_second), limits::rate)};
  std::vector<Silence> holds = silences_of(trace);
  // On a slow link, a long wait for the next packet is only the rate.
  const Time usual_gap = trace.period() / std::ssize(trace.opportunities);
  std::erase_if(holds, [&](const Silence& gap) {
    return gap.length < std::max(shortest_hold, 4 * usual_gap);
  });
  if (!holds.empty()) {
    patch.hold = Cycle{rounded(total_length(holds) / std::ssize(holds)),
                       rounded(trace.period() / std::ssize(holds))};
  }
  return patch;
}

/// Drawn from the link's own delay stage, so it includes the floor at 0.
Spread round_trips_of(Time latency, Time jitter, DelayShape shape) {
  Delay delay(1);
  delay.configure(
      {.latency = latency, .jitter = jitter, .distribution = shape, .jitter_reorders = true});
  // Enough to place the 99th percentile within a few percent.
  std::vector<Time> round_trips(10'000);
  std::int64_t sequence = 0;
  for (Time& time : round_trips) {
    const Time there = delay.arrival({}, sequence++);
    time = delay.arrival(there, sequence++);
  }
  return spread_of(std::move(round_trips));
}

double misfit(const Spread& model, const Spread& log) {
  double sum = 0;
  for (const auto percentile : {&Spread::p5, &Spread::p50, &Spread::p95, &Spread::p99}) {
    // The millisecond keeps a round trip near 0 from outweighing the rest.
    const double error = (model.*percentile - log.*percentile) / (log.*percentile + 0.001);
    sum += error * error;
  }
  return sum;
}

/// Tries each shape with the jitters that would match each part of the log's spread.
LinkPatch fit_delay(const Spread& log) {
  const auto as_time = [](double seconds) {
    return std::min(rounded(from_seconds(seconds)), limits::latency);
  };
  LinkPatch best;
  double least_misfit = HUGE_VAL;
  for (const DelayShape shape :
       {DelayShape::uniform, DelayShape::normal, DelayShape::exponential, DelayShape::pareto}) {
    // A jitter of 1 s, on a latency that keeps it off the floor.
    const Spread unit = round_trips_of(10s, 1s, shape);
    for (const auto edge : {&Spread::p5, &Spread::p95, &Spread::p99}) {
      const double scale = (log.*edge - log.p50) / (unit.*edge - unit.p50);
      const Time latency = as_time((log.p50 - scale * (unit.p50 - 20)) / 2);
      const Time jitter = as_time(scale);
      const double error = misfit(round_trips_of(latency, jitter, shape), log);
      if (error >= least_misfit) continue;
      least_misfit = error;
      best = {.latency = latency};
      if (jitter > Time{}) best = {.latency = latency, .jitter = jitter, .distribution = shape};
    }
  }
  return best;
}

/// The cycle that `silences` make, if they recur like clockwork all through the log.
std::optional<Cycle> cycle_of(const std::vector<Silence>& silences, Time period) {
  const std::int64_t count = std::ssize(silences);
  // Fewer could be evenly spaced by chance.
  if (count < 4) return std::nullopt;
  const Time every = (silences.back().start - silences.front().start) / (count - 1);
  for (std::int64_t index = 1; index < count; ++index) {
    const Time spacing = silences[index].start - silences[index - 1].start;
    if (std::chrono::abs(spacing - every) > every / 10) return std::nullopt;
  }
  if (every * (count + 1) < period || every > limits::duration) return std::nullopt;
  return Cycle{rounded(total_length(silences) / count), rounded(every)};
}

/// Takes out of `silences` those that make a cycle: all, or else the ones near the longest.
std::optional<Cycle> take_cycle(std::vector<Silence>& silences, Time period) {
  if (silences.empty()) return std::nullopt;
  for (const Time least : {Time{}, std::ranges::max(silences, {}, &Silence::length).length / 2}) {
    std::vector<Silence> chosen = silences;
    std::erase_if(chosen, [&](const Silence& silence) { return silence.length <= least; });
    if (const std::optional<Cycle> cycle = cycle_of(chosen, period)) {
      std::erase_if(silences, [&](const Silence& silence) { return silence.length > least; });
      return cycle;
    }
  }
  return std::nullopt;
}

LinkPatch fit_pings(const Trace& trace) {
  LinkPatch patch = fit_delay(spread_of(trace.round_trips));
  std::vector<Silence> silences = silences_of(trace);
  patch.outage = take_cycle(silences, trace.period());
  if (silences.empty()) return patch;
  const double lost = to_seconds(total_length(silences)) / to_seconds(trace.period());
  // A ping is lost on either of its two trips.
  patch.loss = rounded(1 - std::sqrt(1 - lost), Unit::share);
  const Time mean_run = total_length(silences) / std::ssize(silences);
  // Independent losses come in runs of 1 / (1 - lost); half as long again is a burst.
  if (to_seconds(mean_run) * (1 - lost) > 1.5 * to_seconds(trace.interval)) {
    patch.burst = Burst{.time = std::clamp<Time>(rounded(mean_run), 1ms, 1h)};
  }
  return patch;
}

}  // namespace

TraceSummary describe_trace(const TraceFile& trace) {
  const std::vector<Silence> silences = silences_of(trace);
  const auto longest = std::ranges::max_element(silences, {}, &Silence::length);
  const auto exactly = [](Time time) { return fmt::format("{} s", to_seconds(time)); };
  const std::string gap = silences.empty()
                              ? ""
                              : fmt::format("; longest gap {}, from {}", exactly(longest->length),
                                            exactly(longest->start));
  if (trace.is_capacity()) {
    return {fmt::format("a Mahimahi trace of {} opportunities, repeating after {}",
                        trace.opportunities.size(), exactly(trace.period())),
            fmt::format("mean rate {:.4g} Mbit/s{}", mean_rate(trace) * 8e-6, gap)};
  }
  const auto lost = std::ranges::count(trace.round_trips, Trace::lost);
  const auto sent = std::ssize(trace.round_trips);
  const double loss = static_cast<double>(lost) / static_cast<double>(sent);
  return {fmt::format("a log of {} pings, one every {}{}, repeating after {}", sent,
                      exactly(trace.interval), trace.interval_is_assumed ? " (assumed)" : "",
                      exactly(trace.period())),
          fmt::format("{}; {} lost ({}){}", in_words(spread_of(trace.round_trips)), lost,
                      format_quantity(loss, Unit::share), gap)};
}

LinkPatch fit_trace(const Trace& trace) {
  return trace.is_capacity() ? fit_capacity(trace) : fit_pings(trace);
}

std::string describe_round_trips(const LinkPatch& patch) {
  return in_words(round_trips_of(patch.latency.value_or(Time{}), patch.jitter.value_or(Time{}),
                                 patch.distribution.value_or(DelayShape::uniform)));
}

}  // namespace laglab
