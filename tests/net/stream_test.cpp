// The TCP model against measurements of Linux, and the promises of a stream.
#include "net/datagram.hpp"
#include "net/traffic.hpp"

using namespace laglab;
using namespace laglab::test;

namespace {

LinkSettings websocket(Time round_trip, LinkSettings settings = {}) {
  settings.transport = Transport::websocket;
  settings.latency = settings.return_latency = round_trip / 2;
  return settings;
}

struct Span {
  Time from;
  Time to;
};

/// Sends at `rate` for `length`, losing all that goes on the wire during `outages`.
Traffic through_outages(LinkSettings settings, Rate rate, Time length,
                        const std::vector<Span>& outages) {
  Link link(settings, 1);
  Traffic traffic;
  std::vector<Time> edges;
  for (const Span& outage : outages) edges.insert(edges.end(), {outage.from, outage.to});
  std::size_t edge = 0;
  const auto pass_edges = [&](Time now) {
    for (; edge < edges.size() && edges[edge] <= now; ++edge) {
      settings.loss = edge % 2 == 0 ? 1 : 0;
      link.configure(edges[edge], settings);
    }
  };
  for (Tick tick = 0; rate.time_of(tick) < length; ++tick) {
    pass_edges(rate.time_of(tick));
    traffic.outcomes.push_back(link.send(rate.time_of(tick), zeros));
  }
  pass_edges(never);
  traffic.drain(link, never);
  return traffic;
}

double worst_stall_ms(const Traffic& traffic, Time latency) {
  Time worst{};
  for (const Delivery& one : traffic.deliveries) worst = std::max(worst, one.arrival - one.sent);
  return to_seconds(worst - latency) * 1000;
}

WireUse wire_use(const Traffic& traffic) {
  WireUse sum;
  for (const SendOutcome& outcome : traffic.outcomes) {
    sum.bytes += outcome.wire.bytes;
    sum.resent_segments += outcome.wire.resent_segments;
  }
  return sum;
}

constexpr Span one_segment{999ms, 1001ms};

}  // namespace

TEST_CASE("one lost segment stalls the stream within 10% of Linux") {
  struct Measured {
    Time round_trip;
    double hertz;
    double stall_ms;
  };
  for (const Measured& measured :
       {Measured{30ms, 60, 48}, Measured{30ms, 20, 81}, Measured{100ms, 60, 132},
        Measured{100ms, 20, 151}, Measured{200ms, 60, 251}, Measured{200ms, 20, 252}}) {
    const LinkSettings settings = websocket(measured.round_trip);
    const Traffic traffic = through_outages(settings, Rate(measured.hertz), 2s, {one_segment});
    CHECK(worst_stall_ms(traffic, settings.latency) == about(measured.stall_ms, 0.1));
    CHECK(wire_use(traffic).resent_segments == 1);
    const auto lost = static_cast<std::size_t>(measured.hertz);
    CHECK(traffic.deliveries[lost + 1].arrival == traffic.deliveries[lost].arrival);
  }
  const Traffic datagrams = through_outages({.latency = 50ms}, Rate(60), 2s, {one_segment});
  CHECK(datagrams.deliveries.size() == 119);
  CHECK(worst_stall_ms(datagrams, 50ms) == 0);
}

TEST_CASE("losing the resend too costs within 10% of Linux") {
  const Traffic traffic =
      through_outages(websocket(100ms), Rate(60), 2s, {one_segment, {1120ms, 1130ms}});
  CHECK(wire_use(traffic).resent_segments == 2);
  CHECK(worst_stall_ms(traffic, 50ms) == about(236, 0.1));
}

TEST_CASE("the stall follows the round trip however it is split") {
  LinkSettings settings = websocket(0ms);
  settings.latency = 10ms;
  settings.return_latency = 90ms;
  CHECK(worst_stall_ms(through_outages(settings, Rate(20), 2s, {one_segment}), 10ms) ==
        about(151, 0.1));
}

TEST_CASE("a lone segment waits for a timeout that doubles") {
  const auto stall_ms = [](Time outage) {
    return worst_stall_ms(through_outages(websocket(100ms), Rate(1), 1ms, {{0ms, outage}}), 50ms);
  };
  CHECK(stall_ms(1ms) == about(300, 1e-9));
  CHECK(stall_ms(301ms) == about(300 + 600, 1e-9));
  CHECK(stall_ms(901ms) == about(300 + 600 + 1200, 1e-9));
  CHECK(stall_ms(1h) < 3'600'000 + 120'000);
}

TEST_CASE("after an outage the backlog follows the resend by one round trip") {
  const Traffic traffic = through_outages(websocket(100ms), Rate(60), 5s, {{999ms, 3s}});
  // Timeouts fall 0.3, 0.9 and 2.1 s after the first loss.
  CHECK(to_seconds(traffic.deliveries[60].arrival) == about(3.15, 1e-6));
  CHECK(to_seconds(traffic.deliveries[61].arrival) == about(3.25, 1e-6));
  CHECK(to_seconds(traffic.deliveries[190].arrival) == about(3.25, 1e-6));
}

TEST_CASE("wire bytes count TCP and frame headers for each segment and resend") {
  const auto cost = [](std::size_t size, Direction direction, int mtu = 0) {
    Link link(websocket(0ms, {.mtu = mtu, .direction = direction}), 1);
    return link.send(0ms, std::vector<std::uint8_t>(size)).wire.bytes;
  };
  CHECK(cost(125, Direction::down) == 125 + 52 + 2);
  CHECK(cost(126, Direction::down) == 126 + 52 + 4);
  CHECK(cost(125, Direction::up) == 125 + 52 + 6);
  CHECK(cost(1444, Direction::down) == 1500);
  CHECK(cost(1445, Direction::down) == 1501 + 52);
  CHECK(cost(1000, Direction::down, 500) == 1004 + 3 * 52);
  CHECK(Link({.transport = Transport::tcp}, 1).send(0ms, zeros).wire.bytes == 72 + 52);
  CHECK(Link({}, 1).send(0ms, zeros).wire.bytes == 72 + udp_header_bytes);

  // Each segment is sent 1 / (1 - loss) times on average, and damage counts as loss.
  for (const LinkSettings& faults : {LinkSettings{.loss = 0.1}, LinkSettings{.corrupt = 0.1}}) {
    const WireUse use = wire_use(stream(websocket(50ms, faults), 30'000));
    CHECK(static_cast<double>(use.bytes) == about(30'000 * 130 / 0.9, 0.01));
  }
}

TEST_CASE("a reordered segment waits for the next and is not sent again") {
  const Traffic traffic = stream(websocket(100ms, {.reorder = 0.2}), 10'000);
  CHECK(traffic.reordered() == 0);
  CHECK(Traffic::share_of(traffic.deliveries, [](const Delivery& one) {
          return one.arrival - one.sent > 50ms;
        }) == about(0.2, 0.06));
  CHECK(wire_use(traffic).resent_segments == 0);
}

TEST_CASE("a full queue holds the sender back and drops nothing") {
  const Traffic traffic =
      stream(websocket(100ms, {.rate = 15'000, .queue = {.packets = 2}}), 10'000, 1ms);
  CHECK(traffic.deliveries.size() == 10'000);
  // What has waited leaves in full segments.
  CHECK(to_seconds(traffic.deliveries.back().arrival) ==
        about(10'000 * 78 * (1500.0 / 1448) / 15'000, 0.01));
}

TEST_CASE("a long outage fills the buffer and then refuses whole messages") {
  LinkSettings settings = websocket(100ms, {.loss = 1});
  Link link(settings, 1);
  const std::vector<std::uint8_t> chunk(MessageStream::most_bytes / 64);
  for (int second = 0; second < 1000; ++second) {
    REQUIRE(link.has_room(chunk.size()) == (second < 64));
    REQUIRE(link.send(second * 1s, chunk).dropped.has_value() == (second >= 64));
  }
  settings.loss = 0;
  link.configure(1000s, settings);
  Traffic traffic;
  traffic.drain(link, 1121s);
  CHECK(traffic.deliveries.size() == 64);
  CHECK(link.has_room(chunk.size()));

  for (std::size_t count = 0; count < Link::most_in_flight; ++count) link.send(1121s, {});
  CHECK(link.in_flight() == Link::most_in_flight);
  CHECK(link.send(1121s, {}).dropped == DropCause::queue);
}

TEST_CASE("under every fault each byte arrives once and in order however the link is polled") {
  const auto arrivals = [](bool polls_when_told) {
    Link link({.latency = 30ms,
               .jitter = 20ms,
               .jitter_reorders = true,
               .loss = 0.2,
               .burst = {.packets = 3},
               .reorder = 0.2,
               .duplicate = 0.2,
               .corrupt = 0.1,
               .rate = 200'000,
               .queue = {.packets = 4},
               .mtu = 600,
               .outage = {700ms, 5s},
               .netem = {.early = 0.1, .limit = 12},
               .transport = Transport::tcp,
               .return_latency = 30ms},
              1);
    Random random(1);
    std::vector<std::uint8_t> sent;
    std::vector<std::uint8_t> received;
    std::vector<Time> times;
    const auto poll = [&](Time now) {
      while (const auto delivery = link.receive(now)) {
        REQUIRE((!polls_when_told || delivery->arrival == now));
        received.insert(received.end(), delivery->bytes.begin(), delivery->bytes.end());
        times.push_back(delivery->arrival);
      }
    };
    const auto poll_until = [&](Time end) {
      while (polls_when_told && link.next_arrival() < end) poll(link.next_arrival());
    };
    for (int index = 0; index < 2000; ++index) {
      poll_until(index * 50ms);
      std::vector<std::uint8_t> chunk(random.below(2000));
      for (std::uint8_t& byte : chunk) byte = static_cast<std::uint8_t>(random.next());
      sent.insert(sent.end(), chunk.begin(), chunk.end());
      REQUIRE(!link.send(index * 50ms, chunk).dropped);
      REQUIRE(link.in_flight() == index + 1 - std::ssize(times));
    }
    poll_until(never);
    poll(never);
    CHECK((received == sent));
    CHECK(std::ranges::is_sorted(times));
    return times;
  };
  CHECK((arrivals(true) == arrivals(false)));
}
