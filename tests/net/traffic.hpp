// Sends a steady stream through a link and records what came of it.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "net/link.hpp"

namespace laglab::test {

/// 100 B on the wire.
inline constexpr std::array<std::uint8_t, 72> zeros{};

struct Traffic {
  std::vector<SendOutcome> outcomes;
  /// Their bytes are gone; `set_bits` counts the ones that they held.
  std::vector<Delivery> deliveries;
  std::int64_t set_bits = 0;

  void drain(Link& link, Time now) {
    while (auto delivery = link.receive(now)) {
      for (const std::uint8_t byte : delivery->corrupted ? delivery->bytes : Bytes{}) {
        set_bits += std::popcount(byte);
      }
      deliveries.emplace_back(*delivery).bytes = {};
    }
  }

  double dropped(DropCause cause) const {
    return share_of(outcomes, [&](const SendOutcome& outcome) { return outcome.dropped == cause; });
  }

  double mean_burst() const {
    double lost = 0;
    double bursts = 0;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      if (!outcomes[index].dropped) continue;
      ++lost;
      if (index == 0 || !outcomes[index - 1].dropped) ++bursts;
    }
    return lost / bursts;
  }

  double reordered() const {
    std::int64_t newest = -1;
    return share_of(deliveries, [&](const Delivery& delivery) {
      newest = std::max(newest, delivery.sequence);
      return delivery.sequence < newest;
    });
  }

  template <typename Item, typename Test>
  static double share_of(const std::vector<Item>& items, Test test) {
    return static_cast<double>(std::count_if(items.begin(), items.end(), test)) /
           static_cast<double>(items.size());
  }
};

inline Traffic stream(const LinkSettings& settings, int count, Time interval = 10ms,
                      std::uint64_t seed = 1) {
  Link link(settings, seed);
  Traffic traffic;
  for (int index = 0; index < count; ++index) {
    traffic.outcomes.push_back(link.send(index * interval, zeros));
    traffic.drain(link, index * interval);
  }
  traffic.drain(link, never);
  return traffic;
}

/// Equal to within a share of `value`.
inline doctest::Approx about(double value, double share) {
  return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace laglab::test
