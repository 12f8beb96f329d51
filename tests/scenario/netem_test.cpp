// netem strings in, tc lines out, and the presets that model today's networks.
#include "scenario/netem.hpp"

#include <algorithm>

#include "net/link.hpp"
#include "scenario/loading.hpp"

namespace laglab {
namespace {

LinkSettings link_with(const std::string& keys, Direction direction = Direction::up) {
  return link_of(load("network: {" + keys + "}"), 0, direction);
}
LinkSettings netem(const std::string& options) { return link_with("netem: " + options); }

TEST_CASE("netem options have netem's units and defaults") {
  const LinkSettings link = netem("delay 50ms 10msec distribution pareto loss 0.5 duplicate 1%");
  CHECK(link == LinkSettings{.latency = 50ms,
                             .jitter = 10ms,
                             .distribution = DelayShape::clipped_pareto,
                             .jitter_reorders = true,
                             .loss = 0.005,
                             .duplicate = 0.01,
                             .netem = {.limit = 1000},
                             .return_latency = 50ms});
  CHECK(!netem("delay 50ms 10ms rate 1mbit").jitter_reorders);
  CHECK(netem("rate 1Mbit").rate == 125'000);
  CHECK(netem("rate 1KBPS").rate == 1000);
  CHECK(netem("rate 8kibit").rate == 1024);
  CHECK(netem("rate 8000").rate == 1000);
  CHECK(netem("slot 8ms").hold == Cycle{8ms, 8ms});
  CHECK(netem("gap 5 delay 1ms reorder 25% 0% limit 7").netem == NetemSettings{0.25, 5, 7});
  CHECK(netem("sudo tc qdisc add dev eth0 root netem DELAY 1s") == netem("delay 1s"));
  CHECK(link_with("loss: 2%, netem: loss 1%, preset: 4g").loss == 0.02);
}

TEST_CASE("netem's loss models become a burst where they are one") {
  for (const std::string model : {"gemodel", "state"}) {
    const LinkSettings link = netem("loss " + model + " 1% 25%");
    CHECK(link.loss == doctest::Approx(0.0385).epsilon(0.0001));
    CHECK(link.burst.packets == 4);
    CHECK(!link.netem.chain);
  }
  CHECK(netem("loss gemodel 1%").loss == doctest::Approx(0.01));

  // The states' shares are as 1 : p13/p31 : p13 p32/(p31 p23) : p14, and the second and last lose.
  Link link(netem("loss state 5% 20% 10% 50% 2%"), 1);
  double lost = 0;
  for (int index = 0; index < 100'000; ++index) {
    link.send(index * 1ms, {});
    lost += link.receive(index * 1ms) ? 0 : 1;
  }
  CHECK(lost / 100'000 == doctest::Approx(0.27 / 1.32).epsilon(0.04).scale(0));
}

TEST_CASE("netem options that would mislead are refused") {
  std::vector<BadFile> refusals;
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"delay 100", "needs a unit"},
           {"loss 1% 25%", "`burst`"},
           {"delay 1ms 1ms 25%", "correlation"},
           {"reorder 25%", "needs `delay`"},
           {"delay 1ms gap 5", "needs `reorder`"},
           {"delay 1ms distribution normal", "needs a jitter"},
           {"dealy 1ms", "'delay'"},
           {"loss", "missing"},
           {"loss 101", "out of range"},
           {"rate 1xbit", "not a rate"},
           {"rate 1mbit 20", "overheads"},
           {"slot 1ms 2ms", "one length"},
           {"loss 1% ecn", "not supported"},
           {"loss state 1% 60% 60%", "cannot pass"}}) {
    refusals.push_back({"network: {netem: " + options + "}", "s.yaml:1:18: netem:", cause});
  }
  refusals.push_back({"network: {hold: 1s}", "s.yaml:1:17:", "how often"});
  refusals.push_back({"network: {outage: 2s every 1s}", "s.yaml:1:19:", "longer than its period"});
  check_refusals(refusals);
}

TEST_CASE("a tc line reads back as the link that it was written for") {
  for (const std::string options : {"delay 50ms 10ms distribution paretonormal loss 1% duplicate "
                                    "2% corrupt 3% reorder 4% gap 5",
                                    "loss gemodel 1% 25% rate 256kbit limit 20 slot 5ms",
                                    "loss gemodel 1% 10% 70% 0.1%", "loss state 1% 2% 3% 4% 5%"}) {
    CHECK(tc_line(netem(options), Rate(60)) == "tc qdisc replace dev eth0 root netem " + options);
  }
  CHECK(tc_line({}, Rate(60)) == "");
  CHECK(tc_line(link_with("latency: 9ms, jitter: 1ms, loss: 20%, burst: 100ms, mtu: 500"), Rate(40))
            .ends_with(" delay 9ms 1ms loss gemodel 6.25% 25% rate 100gbit  # without mtu"));
}

TEST_CASE("settings with netem strings load to the same links") {
  for (const std::string keys :
       {"netem: delay 5ms 1ms reorder 1% loss gemodel 1% 3%, up: {latency: 9ms}",
        "loss: 5%, up: {netem: loss 1%, loss: 5%}", "netem: rate 1tbit limit 99999999"}) {
    const Scenario scenario = load("network: {" + keys + "}");
    CHECK(load(*scenario.settings).network == scenario.network);
  }
}

TEST_CASE("a preset can differ by direction") {
  CHECK(link_with("preset: lte").rate == 239'000);
  CHECK(link_with("preset: lte", Direction::down).rate == 570'000);
  CHECK(link_with("down: lte", Direction::down).rate == 570'000);
}

TEST_CASE("the Wi-Fi preset has the round trips of its log") {
  Link up(link_with("preset: wifi"), 1);
  Link down(link_with("preset: wifi", Direction::down), 2);
  std::vector<Time> round_trips;
  // At a step that meets every phase of the hold, and never overlaps the last ping.
  for (Time now{}; now < 1h; now += 331ms) {
    up.send(now, {});
    const Delivery* there = up.receive(never);
    if (!there) continue;
    down.send(there->arrival, {});
    if (const auto back = down.receive(never)) round_trips.push_back(back->arrival - now);
  }
  std::ranges::sort(round_trips);
  const auto percentile = [&](std::size_t percent) {
    return to_seconds(round_trips[round_trips.size() * percent / 100]);
  };
  CHECK(percentile(50) == doctest::Approx(0.002).epsilon(0.05).scale(0));
  CHECK(percentile(99) == doctest::Approx(0.103).epsilon(0.05).scale(0));
}

}  // namespace
}  // namespace laglab
