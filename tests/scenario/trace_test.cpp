// Ping logs and Mahimahi traces: reading them, naming them in a scenario, and fitting them.
#include <fmt/core.h>

#include "net/link.hpp"
#include "scenario/limits.hpp"
#include "scenario/loading.hpp"
#include "scenario/trace_fit.hpp"
#include "support/scratch.hpp"

namespace laglab {
namespace {

/// Each ping's milliseconds, or x if it was lost.
std::string pings_in(const std::string& log) {
  std::string text;
  for (const Time time : read_trace_text(log).round_trips) {
    text += time == Trace::lost ? " x" : fmt::format(" {:g}", to_seconds(time) * 1000);
  }
  return text.substr(1);
}

std::string reply(int number, double milliseconds, const std::string& end = "") {
  return fmt::format("64 bytes from 192.0.2.1: icmp_seq={} ttl=57 time={} ms{}\n", number,
                     milliseconds, end);
}

std::string refusal_of(const std::string& text) try {
  read_trace_text(text);
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

const std::string linux_header = "PING example.net (192.0.2.1) 56(84) bytes of data.\n";
const std::string windows_log =
    "C:\\>ping example.net\r\n\r\nPinging example.net [192.0.2.1] with 32 bytes of data:\r\n"
    "Reply from 192.0.2.1: bytes=32 time=24ms TTL=52\r\nRequest timed out.\r\n"
    "Reply from 192.0.2.9: Destination host unreachable.\r\nmoved to the kitchen here\r\n"
    "Reply from 2001:db8::1: time<1ms\r\n\r\nPing statistics for 192.0.2.1:\r\n"
    "    Packets: Sent = 4, Received = 3, Lost = 1 (25% loss),\r\n"
    "    Minimum = 0ms, Maximum = 24ms, Average = 12ms\r\n";

TEST_CASE("a Linux log shows loss as gaps and may have late and doubled replies") {
  const std::string summary =
      "7 packets transmitted, 3 received, 57% packet loss, time 1200ms\n"
      "rtt min/avg/max/mdev = 10.5/20.0/900/1.0 ms\n";
  const std::string log = linux_header + reply(2, 10.5) + "no answer yet for icmp_seq=3\n" +
                          reply(4, 12) + reply(3, 900) + reply(4, 30, " (DUP!)") +
                          "From 192.0.2.9 icmp_seq=5 Destination Host Unreachable\n" + summary +
                          summary;
  CHECK(pings_in(log) == "x 10.5 900 12 x x x");
  CHECK(read_trace_text(log).interval == 200ms);
  CHECK(pings_in(log + log) == "x 10.5 900 12 x x x x 10.5 900 12 x x x");
  CHECK(pings_in(linux_header + reply(1, 5) + "2\u00a0packets transmitted") == "5 x");
  CHECK(pings_in("64 Bytes von 192.0.2.1: icmp_seq=1 ttl=57 Zeit=12,5 ms") == "12.5");
}

TEST_CASE("a cut or filtered log gains no losses") {
  CHECK(pings_in(reply(500, 1) + reply(502, 2) +
                 "64 bytes from 192.0.2.1: icmp_seq=503 ttl=57 time=1") == "1 x 2");
  CHECK(pings_in(reply(65'535, 1) + reply(0, 2) + reply(2, 3)) == "1 2 x 3");
  CHECK(pings_in(reply(40'000, 1) + reply(1, 2) + reply(2, 3) + reply(1, 2)) == "1 2 3 2");
}

TEST_CASE("a macOS log counts from 0 and may answer a ping that timed out") {
  CHECK(
      pings_in("PING example.net (192.0.2.1): 56 data bytes\nping: sendto: Network is unreachable\n"
               "Request timeout for icmp_seq 0\nRequest timeout for icmp_seq 1\n" +
               reply(1, 1500) + reply(2, 8) + "Request timeout for icmp_seq 3\n") == "x 1500 8 x");
}

TEST_CASE("a Windows log reads in UTF-16 and in other languages") {
  CHECK(pings_in(windows_log) == "24 x x 0.5");
  CHECK(read_trace_text(windows_log).interval_is_assumed);
  std::string wide = "\xff\xfe";
  for (const char letter : windows_log) wide += {letter, '\0'};
  CHECK(read_trace_text(wide).digest == read_trace_text(windows_log).digest);
  CHECK(pings_in(
            "Ping wird ausgeführt für 192.0.2.1 mit 32 Bytes Daten:\n"
            "Zeitüberschreitung der Anforderung.\nAntwort von 192.0.2.1: Bytes=32 Zeit=9ms TTL=57\n"
            "Zeitüberschreitung der Anforderung.\n\nPing-Statistik für 192.0.2.1:\n"
            "    Pakete: Gesendet = 3, Empfangen = 1, Verloren = 2\n    (66% Verlust),\n"
            "Ca. Zeitangaben in Millisek.:\n    Minimum = 9ms\nC:\\Benutzer\\jemand>\n") ==
        "x 9 x");
}

TEST_CASE("timestamps give the interval") {
  const auto interval = [](const std::string& first, const std::string& second) {
    return read_trace_text(first + reply(1, 10) + second + reply(3, 110)).interval;
  };
  CHECK(interval("[1700000000.010000] ", "[1700000000.210000] ") == 50ms);
  CHECK(interval("23:59:59.810 ", "00:00:00.910 ") == 500ms);
  CHECK(interval("2024-05-01T10:00:00,0: ", "2024-05-01T10:00:04,1: ") == 2s);
  CHECK(read_trace_text(reply(1, 10), 20ms).interval == 20ms);
}

TEST_CASE("a bad trace is refused with its line and cause") {
  CHECK(read_trace_text("\xef\xbb\xbf"
                        "0\r\n5 \r\n5\r\n\r\n")
            .opportunities == std::vector<std::uint32_t>{0, 5, 5});
  CHECK(refusal_of("5\n\n4\n").starts_with("line 3: '4' is below"));
  CHECK(refusal_of("5\n6.5\n").starts_with("line 2: '6.5' is not a whole number"));
  CHECK(refusal_of("1700000000000\n").starts_with("line 1: '1700000000000' is past"));
  CHECK(refusal_of("0\n0\n").starts_with("a Mahimahi trace must end above 0"));
  CHECK(refusal_of("").starts_with("it is neither"));
  CHECK(refusal_of("Request timed out.\n").starts_with("no ping in it was answered"));
  CHECK(refusal_of(reply(1, 1e6)).starts_with("line 1: a round trip"));
  CHECK(refusal_of(linux_header + "999999999999 packets transmitted")
            .starts_with("line 2: the log passes"));
}

TEST_CASE("a trace's path is relative to the scenario and the settings pin what it held") {
  const Scratch folder;
  const auto build = [&](const std::string& text, const Params& overrides = {}) {
    return build_scenario(read_scenario_text(text, folder.path("lab/s.yaml")), overrides);
  };
  folder.write("lab/logs/ping.txt", reply(1, 40));
  folder.write("lab/lte", "10\n");
  const Scenario scenario = build("network: {trace: logs/ping.txt, down: {trace: lte, queue: 9}}",
                                  {{"network.trace.interval", "50ms"}});
  CHECK(link_of(scenario, 0, Direction::up).replay.trace->interval == 50ms);
  CHECK(link_of(scenario, 0, Direction::down).replay.has_capacity());
  CHECK(link_of(scenario, 0, Direction::down).return_replay.delay(0s) == 20ms);
  CHECK(*build(*scenario.settings).settings == *scenario.settings);

  folder.write("lab/lte", "10\n20\n");
  CHECK_THROWS_WITH(build(*scenario.settings), doctest::Contains("lte has changed"));
  CHECK_THROWS_WITH(build("network: {trace: gone}"), doctest::Contains("lab/gone: cannot be read"));
  CHECK_THROWS_WITH(build("network: {trace: logs}"), doctest::Contains("not a regular file"));
  CHECK_THROWS_WITH(build("network: {trace: {file: lte, start: 1s}}"),
                    doctest::Contains("past the trace's end"));
  CHECK_THROWS_WITH(build("network: {trace: logs/ping.txt, queue: 9}"),
                    doctest::Contains("no effect"));
  std::filesystem::resize_file(folder.path("lab/lte"), limits::trace_bytes + 1);
  CHECK_THROWS_WITH(build("network: {trace: lte}"), doctest::Contains("64 MiB"));
}

/// What ping would record over `settings` in both directions.
Trace pings_over(const LinkSettings& settings) {
  Link up(settings, 1);
  Link down(settings, 2);
  Trace log{.interval = 200ms};
  for (Time now{}; now < 1h; now += log.interval) {
    up.send(now, {});
    if (const auto there = up.receive(never)) down.send(there->arrival, {});
    const Delivery* back = down.receive(never);
    log.round_trips.push_back(back ? back->arrival - now : Trace::lost);
  }
  return log;
}

LinkSettings fitted(const Trace& trace) {
  LinkSettings settings;
  apply_layer({fit_trace(trace), {}}, Direction::up, settings);
  return settings;
}

doctest::Approx within(double share, double value) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

TEST_CASE("a fit finds the link that a log was recorded on") {
  const LinkSettings skewed = fitted(pings_over(
      {.latency = 30ms, .jitter = 5ms, .distribution = DelayShape::exponential, .loss = 0.03}));
  CHECK(skewed.distribution == DelayShape::exponential);
  CHECK(to_seconds(skewed.latency) == within(0.02, 0.03));
  CHECK(to_seconds(skewed.jitter) == within(0.1, 0.005));
  CHECK(skewed.loss == within(0.1, 0.03));
  CHECK(skewed.burst == Burst{});
  CHECK(skewed.outage == Cycle{});

  const LinkSettings bursty =
      fitted(pings_over({.latency = 5ms, .loss = 0.05, .burst = {.time = 1s}}));
  CHECK(bursty.latency == 5ms);
  CHECK(to_seconds(bursty.burst.time) == within(0.25, 1));

  const LinkSettings cyclic = fitted(pings_over({.loss = 0.005, .outage = {1s, 15s}}));
  CHECK(to_seconds(cyclic.outage.every) == within(0.01, 15));
  CHECK(to_seconds(cyclic.outage.length) == within(0.05, 1));
  CHECK(cyclic.loss == within(0.25, 0.005));
}

TEST_CASE("a fit of a Mahimahi trace keeps its mean rate and its long gaps") {
  Trace trace;
  for (std::uint32_t time = 1; time <= 10'000; ++time) {
    if (time % 5000 <= 4000 && time % 5000 > 0) trace.opportunities.push_back(time);
  }
  trace.opportunities.push_back(10'000);
  CHECK(fitted(trace).rate == 1'200'000);
  CHECK(fitted(trace).hold == Cycle{1s, 5s});
  CHECK(fitted({.opportunities = {1000}}).hold == Cycle{});
}

}  // namespace
}  // namespace laglab
