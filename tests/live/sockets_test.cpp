// The event loop, its timer, addresses and UDP sockets, on loopback.
#include <doctest/doctest.h>

#include <vector>

#include "live/proxy_rig.hpp"
#include "live/timer.hpp"
#include "live/udp_socket.hpp"
#include "metrics/errors.hpp"
#include "sim/interrupt.hpp"

using namespace laglab;

namespace {

const std::vector<std::uint8_t> hello{1, 2, 3};

void run_bounded(EventLoop& loop) {
  Timer limit(loop, [] { throw std::runtime_error("the loop was never stopped"); });
  limit.set(loop.now() + 30s);
  loop.run();
}

void ignore(const UdpPacket& /*packet*/) {}

}  // namespace

TEST_CASE("addresses read as users spell them") {
  const auto read = [](const char* text) { return resolve_address(text, "--to"); };
  for (const char* text :
       {"7777", ":7777", "127.0.0.1:7777", "localhost:7777", "[::ffff:127.0.0.1]:7777"}) {
    CHECK(read(text).text() == "127.0.0.1:7777");
  }
  CHECK(read("[::1]:80").text() == "[::1]:80");
  CHECK_FALSE(read("[::1]:80").is_wildcard());
  CHECK(read("[::]:80").is_wildcard());
  CHECK(read("0.0.0.0:80").is_wildcard());
  CHECK(read("80") < read("81"));
  for (const char* text : {"", "localhost", "127.0.0.1", "65536", ":-1", "::1", "::1:80", "[::1]",
                           "[]:80", "ws://localhost:80", "80 "}) {
    CHECK_THROWS_WITH_AS(read(text), doctest::Contains("expected HOST:PORT"), InputError);
  }
}

TEST_CASE("a timer fires at its last deadline and never early") {
  EventLoop loop;
  Timer cancelled(loop, [] { FAIL("it was cancelled"); });
  cancelled.set(Time{});
  cancelled.set(never);
  int fired = 0;
  Time due = loop.now() + 2ms;
  Timer timer(loop, [&] {
    CHECK(loop.now() >= due);
    if (++fired == 20) return loop.stop();
    timer.set(due += 300us);
  });
  timer.set(Time{});
  timer.set(due);
  run_bounded(loop);
  CHECK(fired == 20);
}

TEST_CASE("the loop ends on an exception and on Ctrl-C") {
  EventLoop loop;
  Timer thrower(loop, [] { throw IoError("full"); });
  thrower.set(Time{});
  CHECK_THROWS_AS(run_bounded(loop), IoError);
  interrupt_requested = true;
  CHECK_NOTHROW(run_bounded(loop));
  interrupt_requested = false;
}

TEST_CASE("a datagram goes there and back") {
  EventLoop loop;
  UdpSocket server(loop, UdpSocket::Role::bind, any_port,
                   [&](const UdpPacket& packet) { server.send_to(packet.from, packet.bytes); });
  std::vector<std::uint8_t> echoed;
  UdpSocket client(loop, UdpSocket::Role::connect, server.local_address(),
                   [&](const UdpPacket& packet) {
                     CHECK(packet.from == server.local_address());
                     CHECK(packet.arrival <= loop.now());
                     echoed.assign(packet.bytes.begin(), packet.bytes.end());
                     loop.stop();
                   });
  CHECK(client.send(hello));
  run_bounded(loop);
  CHECK(echoed == hello);
  CHECK_THROWS_WITH_AS(UdpSocket(loop, UdpSocket::Role::bind, server.local_address(), ignore),
                       doctest::Contains("the port is in use"), IoError);
}

TEST_CASE("each refusal is noticed") {
  EventLoop loop;
  // A connected socket holds its port, and refuses everybody but its peer.
  const UdpSocket peer(loop, UdpSocket::Role::bind, any_port, ignore);
  const UdpSocket closed(loop, UdpSocket::Role::connect, peer.local_address(), ignore);
  UdpSocket client(loop, UdpSocket::Role::connect, closed.local_address(), ignore);
  int refusals = 0;
  client.on_refused = [&] { ++refusals < 3 ? void(client.send(hello)) : loop.stop(); };
  client.send(hello);
  run_bounded(loop);
  CHECK(refusals == 3);
}

TEST_CASE("what overflows the receive buffer is counted") {
  EventLoop loop;
  constexpr int sent = 500;
  int received = 0;
  UdpSocket server(loop, UdpSocket::Role::bind, any_port, [&](const UdpPacket&) {
    if (++received + server.kernel_drops() == sent) loop.stop();
  });
  UdpSocket client(loop, UdpSocket::Role::connect, server.local_address(), ignore);
  const std::vector<std::uint8_t> large(60'000);
  for (int i = 0; i < sent; ++i) client.send(large);
  run_bounded(loop);
  CHECK(server.kernel_drops() > 0);
}
