// The link's delay, faults and bottleneck against theory, and its bookkeeping.
#include "net/traffic.hpp"

using namespace laglab;
using namespace laglab::test;

TEST_CASE("a datagram arrives whole after the latency and no sooner") {
  Link link({.latency = 50ms}, 1);
  const std::array<std::uint8_t, 3> bytes{1, 2, 3};
  link.send(7ms, bytes);
  CHECK(link.next_arrival() == 57ms);
  CHECK(!link.receive(57ms - 1ns));
  const Delivery* delivery = link.receive(1s);
  REQUIRE(delivery != nullptr);
  CHECK(std::ranges::equal(delivery->bytes, bytes));
  CHECK(delivery->sent == 7ms);
  CHECK(delivery->arrival == 57ms);
  CHECK(link.next_arrival() == never);
}

TEST_CASE("each shape of delay has its mean and spread") {
  for (const DelayShape shape :
       {DelayShape::uniform, DelayShape::normal, DelayShape::exponential, DelayShape::pareto}) {
    constexpr int count = 50'000;
    const LinkSettings settings{.latency = 50ms, .jitter = 10ms, .distribution = shape};
    double sum = 0;
    double squares = 0;
    for (const Delivery& delivery : stream(settings, count, 1s).deliveries) {
      const double offset = to_seconds(delivery.arrival - delivery.sent - 50ms);
      sum += offset;
      squares += offset * offset;
    }
    CHECK(std::abs(sum / count) < 0.00015);
    CHECK(std::sqrt(squares / count) ==
          about(shape == DelayShape::uniform ? 0.01 / std::sqrt(3) : 0.01,
                shape == DelayShape::pareto ? 0.06 : 0.02));
  }
}

TEST_CASE("jitter keeps order unless it may reorder and never gives a negative delay") {
  CHECK(stream({.latency = 10ms, .jitter = 40ms}, 5000).reordered() == 0);
  const Traffic loose = stream({.latency = 10ms, .jitter = 40ms, .jitter_reorders = true}, 5000);
  CHECK(loose.reordered() > 0.2);
  CHECK(std::ranges::is_sorted(loose.deliveries, {}, &Delivery::arrival));
  CHECK(std::ranges::all_of(loose.deliveries, [](auto& one) { return one.arrival >= one.sent; }));
}

TEST_CASE("the reordered share is as asked at any usual send rate") {
  for (const Time interval : {1ms, 100ms}) {
    const LinkSettings settings{.latency = 50ms, .jitter = 10ms, .loss = 0.1, .reorder = 0.2};
    CHECK(stream(settings, 30'000, interval).reordered() == about(0.2, 0.04));
  }
}

TEST_CASE("a held datagram that nothing passes arrives a second late") {
  Link link({.latency = 50ms, .reorder = 1}, 1);
  link.send(0ms, zeros);
  CHECK(link.next_arrival() == 1050ms);
  CHECK(link.receive(1050ms));
}

TEST_CASE("duplicates and single flipped bits come in the asked shares") {
  const Traffic doubled = stream({.duplicate = 0.25}, 30'000);
  CHECK(static_cast<double>(doubled.deliveries.size()) == about(37'500, 0.008));
  CHECK(std::ranges::count(doubled.deliveries, false, &Delivery::is_copy) == 30'000);

  const Traffic damaged = stream({.corrupt = 0.25}, 30'000);
  const auto corrupted = std::ranges::count(damaged.deliveries, true, &Delivery::corrupted);
  CHECK(static_cast<double>(corrupted) == about(7500, 0.04));
  CHECK(damaged.set_bits == corrupted);

  Link link({.corrupt = 1}, 1);
  link.send(0ms, {});
  const Delivery* delivery = link.receive(0ms);
  REQUIRE(delivery != nullptr);
  CHECK(!delivery->corrupted);
}

TEST_CASE("trimming a link keeps what is in flight") {
  Link link({.latency = 50ms, .duplicate = 1}, 1);
  const std::array<std::uint8_t, 3> bytes{1, 2, 3};
  link.send(0ms, std::vector<std::uint8_t>(1000));
  link.send(10ms, bytes);
  while (link.receive(50ms) != nullptr) link.trim();
  for (const bool is_copy : {false, true}) {
    link.trim();
    const Delivery* delivery = link.receive(60ms);
    REQUIRE(delivery != nullptr);
    CHECK(delivery->is_copy == is_copy);
    CHECK(std::ranges::equal(delivery->bytes, bytes));
  }
  CHECK(link.in_flight() == 0);
}

TEST_CASE("a bottleneck passes its rate with headers and its full queue sets the delay") {
  // 10 ms a datagram, offered one every 5 ms; each limit holds 10 of them.
  for (const QueueLimit queue :
       {QueueLimit{.packets = 10}, QueueLimit{.bytes = 1000}, QueueLimit{.time = 90ms}}) {
    const Traffic traffic = stream({.latency = 1s, .rate = 10'000, .queue = queue}, 4001, 5ms);
    CHECK(traffic.dropped(DropCause::queue) == about(0.5, 0.01));
    CHECK(traffic.deliveries.back().arrival - traffic.deliveries.back().sent == 1100ms);
  }
}

TEST_CASE("datagrams in flight take no queue space") {
  const LinkSettings settings{.latency = 5s, .rate = 10'000, .queue = {.packets = 1}};
  CHECK(stream(settings, 1000, 10ms).dropped(DropCause::queue) == 0);
  CHECK(stream(settings, 1000, 9ms).dropped(DropCause::queue) == 0.5);
}

TEST_CASE("the MTU and the cap on datagrams in flight drop by their causes") {
  CHECK(stream({.mtu = zeros.size()}, 10).deliveries.size() == 10);
  CHECK(stream({.mtu = zeros.size() - 1}, 10).dropped(DropCause::mtu) == 1);
  const Traffic flood = stream({.latency = 1h}, Link::most_in_flight + 1);
  CHECK(flood.deliveries.size() == Link::most_in_flight);
  CHECK(flood.outcomes.back().dropped == DropCause::queue);
}

TEST_CASE("what goes in comes out or is in flight at every step") {
  Link link({.latency = 50ms,
             .jitter = 30ms,
             .jitter_reorders = true,
             .loss = 0.1,
             .reorder = 0.2,
             .duplicate = 0.2,
             .rate = 9000,
             .queue = {.packets = 4}},
            1);
  std::int64_t owed = 0;
  int mismatches = 0;
  for (Time now{}; now < 50s; now += 10ms) {
    const SendOutcome outcome = link.send(now, zeros);
    owed += (outcome.dropped ? 0 : 1) + (outcome.duplicated ? 1 : 0);
    do {
      if (link.in_flight() != owed) ++mismatches;
    } while (link.receive(now) && --owed >= 0);
  }
  CHECK(mismatches == 0);
  CHECK(owed > 0);
}

TEST_CASE("one fault or drop does not move another fault's draws but another seed does") {
  LinkSettings settings{
      .latency = 50ms, .jitter = 20ms, .jitter_reorders = true, .duplicate = 0.3, .corrupt = 0.3};
  const auto share_unchanged = [before = stream(settings, 2000, 1s)](const Traffic& after) {
    std::vector<Delivery> firsts(before.outcomes.size());
    for (const Delivery& delivery : before.deliveries) firsts[delivery.sequence] = delivery;
    return Traffic::share_of(after.deliveries, [&](const Delivery& delivery) {
      const std::int64_t index = delivery.sequence;
      return delivery.arrival == firsts[index].arrival &&
             delivery.corrupted == firsts[index].corrupted &&
             after.outcomes[index].duplicated == before.outcomes[index].duplicated;
    });
  };
  settings.loss = 0.3;
  CHECK(share_unchanged(stream(settings, 2000, 1s)) == 1);
  CHECK(share_unchanged(stream(settings, 2000, 1s, 2)) == 0);
}
