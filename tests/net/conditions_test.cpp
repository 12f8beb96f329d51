// Traces, periodic faults and netem's own behaviour, against their definitions.
#include "net/traffic.hpp"

using namespace laglab;
using namespace laglab::test;

namespace {

TraceReplay replay_of(Trace trace, Time start = {}) {
  return {std::make_shared<Trace>(std::move(trace)), start};
}

struct Packet {
  Time sent;
  std::size_t ip_bytes;
};

std::vector<std::int64_t> arrivals_ms(const LinkSettings& settings,
                                      const std::vector<Packet>& packets) {
  Link link(settings, 1);
  for (const Packet& packet : packets)
    link.send(packet.sent, std::vector<std::uint8_t>(packet.ip_bytes - 28));
  std::vector<std::int64_t> times;
  while (const auto delivery = link.receive(never)) times.push_back(delivery->arrival / 1ms);
  return times;
}

using Times = std::vector<std::int64_t>;

}  // namespace

TEST_CASE("packets share and straddle a Mahimahi trace's opportunities and wait for a later one") {
  const Trace trace{.opportunities = {10, 20, 20, 50}};
  const LinkSettings link{.replay = replay_of(trace)};
  CHECK(arrivals_ms(link, {{0ms, 748}, {0ms, 748}, {0ms, 28}}) == Times{10, 10, 20});
  CHECK(arrivals_ms(link, {{0ms, 748}, {0ms, 749}}) == Times{10, 20});
  CHECK(arrivals_ms(link, {{10ms, 1500}, {10ms, 1500}, {10ms, 1500}, {10ms, 1500}}) ==
        Times{20, 20, 50, 60});
  // What is left of an opportunity is lost once it has passed.
  CHECK(arrivals_ms(link, {{0ms, 100}, {10ms, 100}, {1050ms, 100}}) == Times{10, 20, 1060});
  CHECK(arrivals_ms({.replay = replay_of(trace, 25ms)}, {{0ms, 100}}) == Times{25});
  CHECK(arrivals_ms({.rate = 4000, .replay = link.replay}, {{0ms, 100}}) == Times{50});
}

TEST_CASE("a saturated Mahimahi trace passes its capacity and drops the rest") {
  const LinkSettings link{.queue = {.packets = 50}, .replay = replay_of({.opportunities = {20}})};
  CHECK(1 - stream(link, 20'000, 1ms).dropped(DropCause::queue) == about(1504.0 / 104 / 20, 0.01));
}

TEST_CASE("a ping log gives half of each round trip and an outage for each loss") {
  const Trace log{.round_trips = {40ms, Trace::lost, 100ms}, .interval = 1s};
  CHECK(arrivals_ms({.latency = 1ms, .replay = replay_of(log)},
                    {{999ms, 28}, {1000ms, 28}, {1999ms, 28}, {2000ms, 28}, {3000ms, 28}}) ==
        Times{1020, 2051, 3021});
}

TEST_CASE("an outage loses and a hold delays what is sent at the end of each period") {
  const std::vector<Packet> packets{
      {0ms, 28}, {899ms, 28}, {900ms, 28}, {1000ms, 28}, {1999ms, 28}};
  CHECK(arrivals_ms({.outage = {100ms, 1s}}, packets) == Times{0, 899, 1000});
  CHECK(arrivals_ms({.hold = {100ms, 1s}}, packets) == Times{0, 899, 1000, 1000, 2000});
}

TEST_CASE("netem sends reordered packets early and its limit counts delayed ones") {
  const auto early_share = [](NetemSettings netem) {
    return Traffic::share_of(stream({.latency = 50ms, .netem = netem}, 20'000).deliveries,
                             [](const Delivery& one) { return one.arrival == one.sent; });
  };
  CHECK(early_share({.early = 0.25}) == about(0.25, 0.04));
  CHECK(early_share({.early = 1, .gap = 5}) == 0.2);
  CHECK(early_share({.early = 0.25, .gap = 5}) == about(1.0 / (4 + 4), 0.04));
  CHECK(stream({.latency = 100ms, .netem = {.limit = 10}}, 1000).dropped(DropCause::queue) == 0);
  CHECK(stream({.latency = 100ms, .netem = {.limit = 5}}, 1000).dropped(DropCause::queue) == 0.5);
}

TEST_CASE("a loss chain loses what its stationary states do") {
  LossChain chain{.loss = {0.01, 0.7}};
  chain.moves[0][1] = 0.05;
  chain.moves[1][0] = 0.2;
  CHECK(stream({.netem = {.chain = chain}}, 100'000).dropped(DropCause::loss) ==
        about(0.8 * 0.01 + 0.2 * 0.7, 0.04));
}

TEST_CASE("netem's shapes have the percentiles of its tables") {
  const auto check = [](DelayShape shape, double p50, double p95, double p99) {
    std::vector<double> offsets;
    const LinkSettings link{
        .latency = 5s, .jitter = 1s, .distribution = shape, .jitter_reorders = true};
    for (const Delivery& one : stream(link, 100'000, 10s).deliveries) {
      offsets.push_back(to_seconds(one.arrival - one.sent - 5s));
    }
    std::ranges::sort(offsets);
    CHECK(offsets[50'000] == doctest::Approx(p50).epsilon(0.02));
    CHECK(offsets[95'000] == about(p95, 0.03));
    CHECK(offsets[99'000] == about(p99, 0.03));
  };
  check(DelayShape::normal, 0, 1.65, 2.33);
  check(DelayShape::clipped_pareto, -0.32, 1.62, 4);
  check(DelayShape::paretonormal, -0.24, 1.63, 3.58);
}
