#include "scenario/ping_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "metrics/errors.hpp"
#include "net/trace.hpp"
#include "scenario/limits.hpp"
#include "scenario/ping_line.hpp"

namespace laglab {

namespace {

using Kind = PingLine::Kind;

/// Sequence numbers have 16 bits.
constexpr std::int64_t number_range = 65'536;
/// A step this near to the whole range is the number wrapping, not a new run.
constexpr std::int64_t wrapping_step = 60'000;
/// How many pings before the start of a cut log a late reply may belong to.
constexpr std::int64_t lateness = 8;
/// A 12-hour clock repeats after this many seconds, and a 24-hour one after twice as many.
constexpr double half_a_day = 43'200;

/// Seconds that passed over a count of pings.
struct Pace {
  double seconds = 0;
  std::int64_t pings = 0;
};

/// One call of ping.
struct Run {
  std::vector<Time> round_trips;
  /// The number of its first ping, if its pings are numbered.
  std::optional<std::int64_t> first_number;
  bool has_header = false;
  /// The last reply with a timestamp: its place, and when its ping left.
  std::optional<std::int64_t> stamped;
  double stamp = 0;
};

class Reader {
 public:
  void take(const PingLine& line);
  PingLog finish();

 private:
  void start_run();
  void extend_run(std::int64_t pings);
  std::int64_t place_of(std::int64_t number) const;
  bool starts_over(const PingLine& line, std::int64_t number) const;
  void take_numbered(const PingLine& line, std::int64_t number);
  void take_unnumbered(const PingLine& line);
  void take_summary(const PingLine& line);
  void answer(std::int64_t place, const PingLine& line);

  /// Stands for a line that is a failure only if the log turns out not to be in English.
  static constexpr Time doubtful{-2};

  std::vector<Time> earlier_runs_;
  Run run_;
  /// Windows prints a run's pings as one block of lines, whatever the language.
  bool in_block_ = false;
  bool is_english_ = true;
  Pace by_stamps_;
  Pace by_summaries_;
};

Time round_trip_of(const PingLine& line) {
  if (line.milliseconds / 1000 > to_seconds(limits::round_trip)) {
    throw InputError(fmt::format("a round trip of {} ms is past the limit of {} s",
                                 line.milliseconds, to_seconds(limits::round_trip)));
  }
  return from_seconds(line.milliseconds / 1000);
}

void Reader::take(const PingLine& line) {
  if (line.kind == Kind::header) {
    start_run();
    run_.has_header = true;
    run_.first_number = line.number;
  } else if (line.kind == Kind::summary) {
    take_summary(line);
  } else if (line.kind == Kind::reply || line.kind == Kind::failure) {
    line.number ? take_numbered(line, *line.number) : take_unnumbered(line);
  } else if (line.kind == Kind::prose && in_block_ && !run_.first_number) {
    extend_run(std::ssize(run_.round_trips) + 1);
    run_.round_trips.back() = doubtful;
  }
  if (line.kind != Kind::prose) in_block_ = line.kind != Kind::blank && line.kind != Kind::summary;
}

void Reader::start_run() {
  earlier_runs_.insert(earlier_runs_.end(), run_.round_trips.begin(), run_.round_trips.end());
  run_ = {};
}

/// Pings count as lost until they are answered.
void Reader::extend_run(std::int64_t pings) {
  if (std::ssize(earlier_runs_) + pings > limits::pings) {
    throw InputError(
        fmt::format("the log passes the limit of {} pings; cut it shorter", limits::pings));
  }
  if (pings > std::ssize(run_.round_trips)) run_.round_trips.resize(pings, Trace::lost);
}

std::int64_t Reader::place_of(std::int64_t number) const {
  const std::int64_t first = run_.first_number.value_or(number);
  const std::int64_t newest = first + std::max<std::int64_t>(std::ssize(run_.round_trips) - 1, 0);
  // macOS counts its timeouts past 16 bits.
  std::int64_t step = number % number_range - newest % number_range;
  if (step < -wrapping_step) step += number_range;
  if (step > wrapping_step && newest >= number_range) step -= number_range;
  return newest + step - first;
}

/// Whether the numbers begin again, in a log that has lost its headers.
bool Reader::starts_over(const PingLine& line, std::int64_t number) const {
  if (line.is_duplicate || line.kind != Kind::reply) return false;
  const std::int64_t place = place_of(number);
  if (place < 0) return !run_.round_trips.empty() && (place < -lateness || number <= 1);
  if (place >= std::ssize(run_.round_trips) || run_.round_trips[place] == Trace::lost) return false;
  return run_.round_trips[place] != round_trip_of(line) || (number <= 1 && !run_.has_header);
}

void Reader::take_numbered(const PingLine& line, std::int64_t number) {
  if (!run_.first_number) {
    // Errors before the first numbered line are about pings that have numbers too.
    if (std::ranges::all_of(run_.round_trips, [](Time time) { return time < Time{}; })) run_ = {};
    start_run();
  } else if (starts_over(line, number)) {
    start_run();
  }
  if (!run_.first_number || (number == 0 && run_.round_trips.empty())) run_.first_number = number;
  const std::int64_t place = place_of(number);
  if (place < 0) return;
  extend_run(place + 1);
  if (line.kind == Kind::reply && run_.round_trips[place] == Trace::lost) answer(place, line);
}

void Reader::take_unnumbered(const PingLine& line) {
  if (run_.first_number) {
    // A numbered run shows its losses as gaps, whatever errors it prints.
    if (line.kind == Kind::failure) return;
    start_run();
  }
  const std::int64_t place = std::ssize(run_.round_trips);
  extend_run(place + 1);
  if (line.kind != Kind::reply) return;
  is_english_ = is_english_ && line.is_english;
  answer(place, line);
}

void Reader::take_summary(const PingLine& line) {
  if (!run_.first_number) return;
  // Only the summary shows losses at the end, and only a whole run can be held against it.
  if (run_.has_header) extend_run(line.sent);
  if (line.sent < 2 || line.elapsed_seconds == 0) return;
  by_summaries_.seconds += line.elapsed_seconds;
  by_summaries_.pings += line.sent - 1;
}

void Reader::answer(std::int64_t place, const PingLine& line) {
  run_.round_trips[place] = round_trip_of(line);
  if (!line.stamp) return;
  const double left = *line.stamp - line.milliseconds / 1000;
  if (run_.stamped) {
    double seconds = left - run_.stamp;
    while (seconds < -half_a_day / 2 && seconds > -3 * half_a_day) seconds += half_a_day;
    by_stamps_.seconds += seconds;
    by_stamps_.pings += place - *run_.stamped;
  }
  run_.stamped = place;
  run_.stamp = left;
}

PingLog Reader::finish() {
  start_run();
  PingLog log{std::move(earlier_runs_)};
  if (is_english_) std::erase(log.round_trips, doubtful);
  std::ranges::replace(log.round_trips, doubtful, Trace::lost);
  for (const Pace& pace : {by_summaries_, by_stamps_}) {
    if (pace.pings <= 0) continue;
    const double seconds = pace.seconds / static_cast<double>(pace.pings);
    if (seconds <= 0 || seconds > to_seconds(limits::ping_interval)) continue;
    // Finer digits would be noise.
    constexpr Time step = 100us;
    log.interval = std::max<std::int64_t>(1, (from_seconds(seconds) + step / 2) / step) * step;
  }
  return log;
}

}  // namespace

PingLog read_ping_log(std::string_view text) {
  Reader reader;
  for (int line = 1; !text.empty(); ++line) {
    try {
      reader.take(read_ping_line(take_line(text)));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", line, error.what()));
    }
  }
  return reader.finish();
}

}  // namespace laglab
