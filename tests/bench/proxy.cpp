// The proxy's timing and capacity on loopback, as seen from outside it.
#include "live/proxy/proxy.hpp"

#include <fmt/core.h>

#include <cstring>
#include <deque>
#include <future>

#include "bench/benchmarks.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

namespace {

constexpr Time sending_time = 5s;
/// Past the longest round trip here, so that nothing is still in flight.
constexpr Time draining_time = 1s;

struct Load {
  int clients = 1;
  /// From all clients together. The server echoes each.
  int datagrams_a_second = 1000;
  /// Each way; empty leaves the proxy out.
  std::optional<Time> latency;
};

struct Observed {
  std::int64_t sent = 0;
  std::int64_t echoed = 0;
  /// How far each way up was from the latency that was set.
  Histogram error;
  double kernel_drops = 0;
};

/// On a thread and a loop of its own.
std::future<RunResult> start_proxy(const SocketAddress& server, Time latency,
                                   SocketAddress& address) {
  std::promise<SocketAddress> listening;
  std::future<SocketAddress> bound = listening.get_future();
  auto result = std::async(std::launch::async, [=, listening = std::move(listening)]() mutable {
    const std::string yaml = fmt::format("network: {{latency: {}ms}}", latency / 1ms);
    const ProxyPlan plan = plan_proxy({.listen = resolve_address("0", ""), .server = server},
                                      read_scenario_text(yaml, "bench"), {});
    EventLoop loop;
    Proxy proxy(loop, plan);
    Timer end(loop, [&] { loop.stop(); });
    end.set(sending_time + draining_time);
    listening.set_value(proxy.address());
    loop.run();
    return proxy.finish();
  });
  address = bound.get();
  return result;
}

Observed observe(const Load& load) {
  Observed seen;
  EventLoop loop;
  UdpSocket server(
      loop, UdpSocket::Role::bind, resolve_address("0", ""), [&](const UdpPacket& packet) {
        Time::rep sent = 0;
        std::memcpy(&sent, packet.bytes.data(), sizeof sent);
        seen.error.add(
            std::abs(to_seconds(packet.arrival - Time{sent} - load.latency.value_or(Time{}))));
        server.send_to(packet.from, packet.bytes);
      });
  SocketAddress target = server.local_address();
  std::future<RunResult> proxy;
  if (load.latency) proxy = start_proxy(server.local_address(), *load.latency, target);
  std::deque<UdpSocket> clients;
  while (std::ssize(clients) < load.clients) {
    clients.emplace_back(loop, UdpSocket::Role::connect, target,
                         [&](const UdpPacket&) { ++seen.echoed; });
  }

  const Time start = loop.now();
  const auto next_due = [&] { return start + Time{1s} * seen.sent / load.datagrams_a_second; };
  Timer pace(loop, [&] {
    // Fewer than the server reads in one turn, so that catching up cannot overflow it.
    for (int burst = 0; burst < 32 && next_due() <= loop.now(); ++burst) {
      std::array<std::uint8_t, 100> payload{};
      const Time::rep now = loop.now().count();
      std::memcpy(payload.data(), &now, sizeof now);
      clients[seen.sent++ % load.clients].send(payload);
    }
    if (next_due() < start + sending_time) pace.set(next_due());
  });
  pace.set(start);
  Timer end(loop, [&] { loop.stop(); });
  end.set(start + sending_time + draining_time);
  loop.run();
  if (proxy.valid()) seen.kernel_drops = proxy.get().metrics["proxy.dropped.kernel"];
  return seen;
}

Figure within(std::string what, double seconds, double budget) {
  return {std::move(what), format_quantity(seconds, Unit::seconds),
          "budget " + format_quantity(budget, Unit::seconds), seconds / budget};
}

}  // namespace

std::vector<Figure> proxy_timing(const Options& /*options*/) {
  const double direct = observe({}).error.percentile(50);
  const double proxied = observe({.latency = Time{}}).error.percentile(50);
  const Observed delayed = observe({.latency = 50ms});
  const Load full{.clients = 1000, .datagrams_a_second = 25'000, .latency = 100ms};
  const Observed loaded = observe(full);
  // What the load failed to send in time counts as lost too.
  const std::int64_t planned = full.datagrams_a_second * (sending_time / 1s);
  const std::int64_t lost = std::max(planned, loaded.sent) - loaded.echoed;
  return {within("proxy, no faults: median added", proxied - direct, 0.2e-3),
          within("proxy, 50 ms: median error", delayed.error.percentile(50), 0.3e-3),
          within("proxy, 50 ms: p99 error", delayed.error.percentile(99), 1e-3),
          {.what = "proxy, 1,000 flows, 50,000/s: lost",
           .measured = std::to_string(lost),
           .against = fmt::format("kernel {}", loaded.kernel_drops),
           .ratio = static_cast<double>(lost) / static_cast<double>(planned),
           .target = 0}};
}

}  // namespace laglab::bench
