// The link alone, against ns-3's time for one packet.
#include <ctime>
#include <stdexcept>

#include "bench/benchmarks.hpp"
#include "metrics/units.hpp"
#include "net/link.hpp"

namespace laglab::bench {

std::vector<Figure> link_against_ns3(const Options& /*options*/) {
  constexpr int datagrams = 10'000'000;
  constexpr double ns3_packets = 480'000;
  const std::vector<std::uint8_t> payload(100, 7);
  Link link({.latency = 50ms, .jitter = 10ms, .loss = 0.05}, 1);

  const std::clock_t began = std::clock();
  std::size_t delivered = 0;
  Time now{};
  for (int count = 0; count < datagrams; ++count, now += 16'666'667ns) {
    link.send(now, payload);
    while (const Delivery* delivery = link.receive(now)) delivered += delivery->bytes.size();
  }
  const double each = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / datagrams;
  if (delivered / payload.size() < datagrams * 94 / 100)
    throw std::runtime_error("the link lost too much");

  const double ns3_each = ns3_seconds() / ns3_packets;
  return {{"the link alone: CPU for a datagram", format_quantity(each, Unit::seconds),
           "ns-3 " + format_quantity(ns3_each, Unit::seconds), each / ns3_each, 1.0 / 165}};
}

}  // namespace laglab::bench
