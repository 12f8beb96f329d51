// The UDP proxy on loopback. The checks are on order and counts, never on how soon.
#include <doctest/doctest.h>
#include <enet/enet.h>
#include <malloc.h>

#include <numeric>

#include "core/random.hpp"
#include "live/proxy_rig.hpp"
#include "scenario/values.hpp"
#include "support/text_checks.hpp"

using namespace laglab;

namespace {

std::vector<int> numbers_below(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

using EnetHost = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

void service(ENetHost* host, const std::function<void(ENetEvent&)>& on_event) {
  for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) on_event(event);
}

}  // namespace

TEST_CASE("each client gets its own echoes in order and never early") {
  ProxyRig rig("network: {latency: 10ms, jitter: 5ms}");
  for (int i = 0; i < 3; ++i) rig.send(rig.add_client(), 0, 50 + i);
  rig.settle();
  for (int i = 0; i < 3; ++i) CHECK(rig.clients[i].received == numbers_below(50 + i));
  const RunResult run = rig.proxy.finish();
  CHECK(run.live);
  CHECK(run.divergences.empty());
  CHECK(run.clients.at(1).name == rig.clients[1].socket.local_address().text());
  CHECK(run.clients.at(1).metrics["link.down.delivered"] == 51);
  CHECK(run.metrics["link.down.delivered"] == 153);
  CHECK(run.metrics["link.up.delay.p50"] >= 0.005);
  CHECK(run.metrics["proxy.up.asked.latency"] == doctest::Approx(0.010));
  CHECK(run.metrics["proxy.lateness.max"] > 0);
  CHECK(std::isnan(run.metrics["prediction.resets"]));
}

TEST_CASE("the report counts the losses that the client met") {
  ProxyRig rig("network: {up: {loss: 20%}}");
  for (int i = 0; i < 2; ++i) {
    NumberClient& client = rig.add_client();
    for (int first = 0; first < 1000; first += 50) rig.send(client, first, 50);
  }
  rig.settle();
  CHECK(rig.clients[0].received != rig.clients[1].received);
  const RunResult run = rig.proxy.finish();
  CHECK(run.clients[0].metrics["link.up.dropped"] == 1000 - rig.clients[0].received.size());
  // Three standard deviations.
  CHECK(std::abs(run.metrics["link.up.loss"] - 0.2) < 0.027);
  CHECK(run.metrics["proxy.up.asked.loss"] == doctest::Approx(0.2));
  CHECK(run.metrics["link.down.dropped"] == 0);
  CHECK(run.metrics["proxy.dropped.kernel"] == 0);
}

TEST_CASE("flows take the scenario's clients in turn with their events and gates") {
  ProxyRig rig(R"(
clients: [{name: home}, {name: train}, {name: absent}]
events: [{at: 0s, for: 1h, clients: train, network: {loss: 100%}}]
gates:
  - {check: link.up.loss <= 1%, clients: home}
  - {check: link.up.loss <= 1%, clients: train}
  - {check: link.up.dropped <= 1, clients: absent}
  - rtt.mean <= 1ms
)");
  for (int i = 0; i < 2; ++i) rig.send(rig.add_client(), 0, 10);
  rig.settle();
  CHECK(rig.clients[0].received.size() == 10);
  CHECK(rig.clients[1].received.empty());
  const RunResult run = rig.proxy.finish();
  REQUIRE(run.gates.size() == 3);
  CHECK(run.gates[0].passed);
  CHECK(run.gates[1].value == 1);
  CHECK_FALSE(run.gates[2].passed);
  CHECK(join(run.notes) == Holding("cannot see into the game: rtt.mean <= 1ms"));
}

TEST_CASE("an event's end reaches a flow that is open") {
  ProxyRig rig("events: [{at: 0s, for: 100ms, network: {loss: 100%}}]");
  NumberClient& client = rig.add_client();
  rig.send(client, 0);
  rig.until([&] { return rig.loop.now() > 101ms; });
  rig.send(client, 1);
  rig.settle();
  REQUIRE_FALSE(client.received.empty());
  CHECK(client.received.back() == 1);
}

TEST_CASE("a full table turns clients away until a flow expires") {
  // An idle flow lasts while it has a datagram in flight.
  ProxyRig rig("network: {up: {latency: 300ms}}", {.idle = 1ms, .most_flows = 1});
  rig.add_client().send(1);
  rig.add_client().send(2);
  rig.until([&] { return rig.proxy.traffic()[0].delivered == 1 && rig.proxy.open_flows() == 0; });
  rig.send(rig.clients[1], 3);
  const RunResult run = rig.proxy.finish();
  CHECK(run.metrics["proxy.flows"] == 2);
  CHECK(run.metrics["proxy.turned_away"] == 1);
  CHECK(join(run.notes) == Holding("--max-flows"));
}

TEST_CASE("an absent server is named once and counted") {
  ProxyRig other("name: unused");
  // A connected socket holds its port, and refuses everybody but its peer.
  ProxyRig rig("name: absent", {.server = other.add_client().socket.local_address()});
  std::vector<std::string> troubles;
  rig.proxy.on_trouble = [&](const std::string& trouble) { troubles.push_back(trouble); };
  rig.send(rig.add_client(), 0, 20);
  rig.until([&] { return !troubles.empty(); });
  REQUIRE(troubles.size() == 1);
  CHECK(troubles[0] == Holding("No UDP server answers at " + rig.plan.options.server.text()));
  CHECK(rig.proxy.finish().metrics["proxy.server_refusals"] >= 1);
}

TEST_CASE("a flood of garbage leaves memory flat and room for others") {
  constexpr std::size_t cap = 1'000'000;
  ProxyRig rig("clients: [{name: flood, network: {latency: 60s}}, {name: player}]",
               {.most_flows = 2, .most_queued = cap});
  NumberClient& flooder = rig.add_client();
  NumberClient& player = rig.add_client();
  rig.send(flooder, 0);
  rig.send(player, 0);
  Random random(1);
  std::vector<std::uint8_t> garbage(65'507);
  for (std::uint8_t& byte : garbage) byte = static_cast<std::uint8_t>(random.next());
  const auto flood = [&](int rounds) {
    rig.until([&] {
      flooder.socket.send(Bytes(garbage).first(random.below(65'508)));
      NumberClient(rig.loop, rig.proxy.address()).socket.send({});
      return --rounds == 0;
    });
    return heap_bytes();
  };
  const double early = flood(100);
  // Keeping it all would take 20 MB.
  CHECK(flood(600) - early < cap);
  CHECK(rig.proxy.queued_bytes() <= cap);
  rig.until([&] {
    player.send(1);
    return !player.received.empty() && player.received.back() == 1;
  });
  const RunResult run = rig.proxy.finish();
  CHECK(run.metrics["proxy.dropped.memory"] > 500);
  CHECK(run.metrics["proxy.turned_away"] > 500);
  CHECK(run.metrics["link.up.dropped"] == 0);
}

TEST_CASE("a flood's buffers are given back while its flow lives on") {
  ProxyRig rig("network: {up: {latency: 500ms}, down: {loss: 100%}}");
  NumberClient& client = rig.add_client();
  const std::vector<std::uint8_t> large(60'000);
  rig.send(client, 0);
  const double before = heap_bytes();
  int rounds = 100;
  rig.until([&] { return client.socket.send(large) && --rounds == 0; });
  rig.until([&] { return rig.proxy.queued_bytes() == 0 && heap_bytes() - before < 500e3; });
  CHECK(rig.proxy.open_flows() == 1);
}

TEST_CASE("ENet's reliable messages all arrive in order at 10% loss") {
  REQUIRE(enet_initialize() == 0);
  ENetAddress address{.host = htonl(INADDR_LOOPBACK), .port = 0};
  const EnetHost server(enet_host_create(&address, 1, 1, 0, 0), enet_host_destroy);
  const EnetHost client(enet_host_create(&address, 1, 1, 0, 0), enet_host_destroy);
  REQUIRE((server && client));
  SocketAddress to = any_port;
  to.port = server->address.port;
  ProxyRig rig("network: {latency: 2ms, loss: 10%}", {.server = to});
  address.port = rig.proxy.address().port;
  ENetPeer* peer = enet_host_connect(client.get(), &address, 1, 0);

  constexpr int count = 300;
  int next = 0;
  std::vector<int> echoed;
  rig.until([&] {
    if (peer->state == ENET_PEER_STATE_CONNECTED && next < count) {
      enet_peer_send(peer, 0, enet_packet_create(&next, sizeof next, ENET_PACKET_FLAG_RELIABLE));
      ++next;
    }
    service(server.get(), [](ENetEvent& event) {
      if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_peer_send(event.peer, 0, event.packet);
    });
    service(client.get(), [&](ENetEvent& event) {
      if (event.type != ENET_EVENT_TYPE_RECEIVE) return;
      std::memcpy(&echoed.emplace_back(), event.packet->data, sizeof(int));
      enet_packet_destroy(event.packet);
    });
    return echoed.size() == count;
  });
  CHECK(echoed == numbers_below(count));
  const RunResult run = rig.proxy.finish();
  CHECK(run.metrics["link.up.dropped.loss"] > 10);
  CHECK(run.metrics["link.down.dropped.loss"] > 10);
}
