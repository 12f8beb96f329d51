// A UDP proxy and its clients on one loop, run until a condition holds.
#pragma once

#include <cstring>
#include <deque>
#include <stdexcept>

#include "live/proxy/proxy.hpp"

namespace laglab {

inline const SocketAddress any_port = resolve_address("0", "--listen");

/// Asks `is_done` every millisecond. The limit only keeps a broken test from hanging.
inline void run_until(EventLoop& loop, const std::function<bool()>& is_done) {
  const Time limit = loop.now() + 60s;
  Timer poll(loop, [&] {
    if (is_done()) return loop.stop();
    if (loop.now() > limit) throw std::runtime_error("the condition never held");
    poll.set(loop.now() + 1ms);
  });
  poll.set(Time{});
  loop.run();
}

/// Sends numbers, and keeps those that come back.
struct NumberClient {
  NumberClient(EventLoop& loop, const SocketAddress& to)
      : socket(loop, UdpSocket::Role::connect, to, [this](const UdpPacket& packet) {
          std::memcpy(&received.emplace_back(), packet.bytes.data(), sizeof(int));
        }) {}

  void send(int number) { socket.send({reinterpret_cast<std::uint8_t*>(&number), sizeof number}); }

  std::vector<int> received;
  UdpSocket socket;
};

struct ProxyRig {
  /// Without a server in `options` it gets one that echoes.
  explicit ProxyRig(const std::string& yaml, const ProxyOptions& options = {})
      : plan(plan_proxy(with_addresses(options), read_scenario_text(yaml, "test.yaml"), {})) {}

  ProxyOptions with_addresses(ProxyOptions options) const {
    options.listen = any_port;
    if (options.server.port == 0) options.server = echo.local_address();
    return options;
  }

  NumberClient& add_client() { return clients.emplace_back(loop, proxy.address()); }
  void until(const std::function<bool()>& is_done) { run_until(loop, is_done); }

  /// Waits for the proxy to take it, so that no socket's buffer can overflow.
  void send(NumberClient& client, int first, int count = 1) {
    const std::int64_t taken = proxy.traffic()[0].sent + count;
    for (int number = first; number < first + count; ++number) client.send(number);
    until([&] { return proxy.traffic()[0].sent == taken; });
  }

  /// Until every echo has come back or been dropped.
  void settle() {
    until([&] {
      const auto& [up, down] = proxy.traffic();
      std::int64_t received = 0;
      for (const NumberClient& client : clients) received += std::ssize(client.received);
      return proxy.queued_bytes() == 0 && up.delivered == down.sent && down.delivered == received;
    });
  }

  EventLoop loop;
  UdpSocket echo{loop, UdpSocket::Role::bind, any_port,
                 [this](const UdpPacket& packet) { echo.send_to(packet.from, packet.bytes); }};
  ProxyPlan plan;
  Proxy proxy{loop, plan};
  std::deque<NumberClient> clients;
};

}  // namespace laglab
