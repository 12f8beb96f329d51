#include "scenario/trace_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <tuple>

#include "core/hash.hpp"
#include "metrics/errors.hpp"
#include "scenario/limits.hpp"
#include "scenario/ping_line.hpp"
#include "scenario/ping_log.hpp"

namespace laglab {

namespace {

/// Every system's ping waits this long unless told otherwise.
constexpr Time usual_interval = 1s;

/// A search drops each scenario before it builds the next, which must not read the files again.
/// This is both directions of four links.
constexpr std::size_t kept_traces = 8;

bool is_remark(std::string_view line) { return line.empty() || line.starts_with('#'); }

bool is_mahimahi(std::string_view text) {
  std::string_view line;
  while (is_remark(line) && !text.empty()) line = take_line(text);
  return !is_remark(line) && line.find_first_not_of("0123456789") == std::string_view::npos;
}

std::vector<std::uint32_t> read_opportunities(std::string_view text) {
  std::vector<std::uint32_t> times;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (is_remark(line)) continue;
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("line {}: '{}' {}", number, line.substr(0, 40), cause));
    };
    std::uint32_t time = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), time);
    if (end != line.data() + line.size()) {
      refuse("is not a whole number; a Mahimahi trace has one time in milliseconds on each line");
    }
    if (error != std::errc{} || time * 1ms > limits::duration) {
      refuse("is past 30 days; a Mahimahi trace counts milliseconds from its own start");
    }
    if (!times.empty() && time < times.back()) {
      refuse(fmt::format("is below the {} before it; a Mahimahi trace's times never decrease",
                         times.back()));
    }
    times.push_back(time);
  }
  if (times.back() == 0) {
    throw InputError("a Mahimahi trace must end above 0, since its last time is its period");
  }
  return times;
}

std::string digest_of(const Trace& trace) {
  std::uint64_t hash = 0;
  for (const std::uint32_t time : trace.opportunities) hash = hash_combine(hash, time);
  for (const Time time : trace.round_trips) hash = hash_combine(hash, time.count());
  return fmt::format("{:016x}", hash);
}

std::string read_whole_file(const std::string& path, std::uintmax_t size) {
  if (size > limits::trace_bytes) {
    throw InputError(
        fmt::format("it is past the limit of {} MiB; cut it shorter", limits::trace_bytes >> 20));
  }
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw InputError(fmt::format("cannot be read ({})", std::generic_category().message(errno)));
  }
  return text;
}

}  // namespace

TraceFile read_trace_text(std::string text, std::optional<Time> interval) {
  // Only ASCII matters, and so UTF-16, which PowerShell writes, reads once its zeros are gone.
  std::erase(text, '\0');
  text.erase(0, text.find_first_not_of("\xef\xbb\xbf\xff\xfe"));
  // Text copied from a web page has no-break spaces.
  std::erase(text, '\xc2');
  std::ranges::replace(text, '\xa0', ' ');
  TraceFile trace;
  if (is_mahimahi(text)) {
    if (interval) throw InputError("a Mahimahi trace holds its own times; remove the interval");
    trace.opportunities = read_opportunities(text);
  } else {
    PingLog log = read_ping_log(text);
    if (std::ranges::all_of(log.round_trips, [](Time time) { return time == Trace::lost; })) {
      throw InputError(log.round_trips.empty()
                           ? "it is neither a Mahimahi trace (one whole number on each line) nor a "
                             "ping log (replies with `time=12 ms`)"
                           : "no ping in it was answered, so it holds no delay");
    }
    trace.round_trips = std::move(log.round_trips);
    trace.interval = interval.value_or(log.interval.value_or(usual_interval));
    trace.interval_is_assumed = !interval && !log.interval;
    if (std::ssize(trace.round_trips) > never / trace.interval) {
      throw InputError("it would last for decades; give a shorter interval");
    }
  }
  trace.digest = digest_of(trace);
  return trace;
}

std::shared_ptr<const TraceFile> read_trace_file(const std::string& path,
                                                 std::optional<Time> interval) try {
  namespace fs = std::filesystem;
  using Identity = std::tuple<fs::path, std::uintmax_t, fs::file_time_type, std::optional<Time>>;
  static std::mutex mutex;
  static std::map<Identity, std::weak_ptr<const TraceFile>> in_use;
  static std::deque<std::shared_ptr<const TraceFile>> latest;

  if (fs::exists(path) && !fs::is_regular_file(path)) throw InputError("it is not a regular file");
  const std::uintmax_t size = fs::file_size(path);
  const std::lock_guard lock(mutex);
  auto& shared = in_use[{fs::absolute(path), size, fs::last_write_time(path), interval}];
  std::shared_ptr<const TraceFile> trace = shared.lock();
  if (!trace) {
    shared = trace =
        std::make_shared<TraceFile>(read_trace_text(read_whole_file(path, size), interval));
    if (latest.size() == kept_traces) latest.pop_front();
    latest.push_back(trace);
  }
  return trace;
} catch (const std::filesystem::filesystem_error& error) {
  throw InputError(fmt::format("{}: cannot be read ({})", path, error.code().message()));
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path, error.what()));
}

}  // namespace laglab
