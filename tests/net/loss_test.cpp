// The link's losses against theory.
#include "net/traffic.hpp"

using namespace laglab;
using namespace laglab::test;

TEST_CASE("independent loss has its share and geometric runs") {
  const Traffic traffic = stream({.loss = 0.2}, 50'000);
  CHECK(traffic.dropped(DropCause::loss) == about(0.2, 0.03));
  CHECK(traffic.mean_burst() == about(1 / (1 - 0.2), 0.02));
}

TEST_CASE("a burst in packets keeps the share and sets the mean run") {
  const Traffic traffic = stream({.loss = 0.2, .burst = {.packets = 4}}, 100'000);
  CHECK(traffic.dropped(DropCause::loss) == about(0.2, 0.05));
  CHECK(traffic.mean_burst() == about(4, 0.04));
  CHECK(stream({.loss = 0.5, .burst = {.packets = 1}}, 1000).dropped(DropCause::loss) == 0.5);
}

TEST_CASE("a burst in time is a two-state process that every send rate meets alike") {
  const LinkSettings settings{.loss = 0.2, .burst = {.time = 50ms}};
  const Traffic fast = stream(settings, 140'000, 10ms);
  CHECK(fast.dropped(DropCause::loss) == about(0.2, 0.05));
  // Seen every 10 ms, a burst has ended with chance (1 - loss)(1 - e^(-10 / (50 (1 - loss)))).
  CHECK(fast.mean_burst() == about(1 / (0.8 * (1 - std::exp(-0.25))), 0.04));

  const Traffic slow = stream(settings, 20'000, 70ms);
  CHECK(std::all_of(slow.outcomes.begin(), slow.outcomes.end(), [&](const SendOutcome& outcome) {
    return outcome.dropped == fast.outcomes[outcome.sequence * 7].dropped;
  }));
}

TEST_CASE("bursts far shorter than the send interval lose independently") {
  const Traffic traffic = stream({.loss = 0.5, .burst = {.time = 1us}}, 20'000, 1h);
  CHECK(traffic.dropped(DropCause::loss) == about(0.5, 0.03));
  CHECK(traffic.mean_burst() == about(2, 0.04));
}

TEST_CASE("an outage begins and ends at once whatever the burst") {
  for (const Burst burst : {Burst{}, Burst{.packets = 1e6}, Burst{.time = 1h}}) {
    Link link({.latency = 1s, .loss = 1e-9, .burst = burst}, 1);
    CHECK(!link.send(0ms, zeros).dropped);
    link.configure(1ms, {.loss = 1, .burst = burst});
    CHECK(link.send(1ms, zeros).dropped == DropCause::outage);
    link.configure(2ms, {.loss = 1e-9, .burst = burst});
    CHECK(!link.send(2ms, zeros).dropped);
    CHECK(link.next_arrival() == 1s);
  }
}
