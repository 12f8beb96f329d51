#include "live/live_cast.hpp"

#include "live/socket.hpp"

namespace laglab {

namespace {

/// Twice the largest room, so that strangers leave room for its clients.
constexpr std::size_t most_callers = 8192;

/// An address at which something that listens on `address` can be reached from this machine.
SocketAddress reachable(SocketAddress address) {
  if (!address.is_wildcard()) return address;
  if (!address.is_ipv6) address.host[0] = 127;
  address.host[address.is_ipv6 ? 15 : 3] = 1;
  return address;
}

}  // namespace

LiveCast::LiveCast(Cast& inner, const Production& production, EventLoop& loop, const LiveEnds& ends,
                   Pacing pacing)
    : inner_(inner), run_(production.run), loop_(loop), ends_(ends), pacing_(std::move(pacing)) {
  raise_descriptor_limit();
  const Scenario& scenario = production.props.scenario;
  if (ends.listen && inner.has_server()) {
    // A user's own server knows only the scenario's clients.
    const std::size_t most = is_served(scenario.model) ? most_callers : scenario.clients.size();
    host_.emplace(loop, *ends.listen, most, scenario.netcode.timeout);
    relay_.turn = [this](Time now) { return visit(host_->doorstep(), now); };
  }
  relay_.forward = [this](const Datagram& datagram) {
    ++sent_;
    sockets_[datagram.from].send(datagram.bytes);
  };
}

Endpoint& LiveCast::make_server(Sender& sender) {
  down_links_ = &sender;
  if (host_) host_->doorstep().house(inner_.make_server(*host_));
  return relay_;
}

Endpoint& LiveCast::make_client(int index, Sender& sender) {
  if (!ends_.has_clients) return absent_;
  Endpoint& client = inner_.make_client(index, outlets_.emplace_back(sender));
  if (!inner_.has_server()) return make_peer(index, client);
  open_client_socket(index, host_ ? reachable(host_->socket().local_address()) : *ends_.to);
  if (host_) host_->expect(sockets_.back().local_address());
  return client;
}

void LiveCast::open_client_socket(int index, const SocketAddress& server) {
  sockets_.emplace_back(loop_, UdpSocket::Role::connect, server,
                        [this, index](const UdpPacket& packet) {
                          ++received_;
                          pacing_.catch_up(packet.arrival);
                          down_links_->send(index, packet.bytes);
                          pacing_.changed();
                        });
}

Endpoint& LiveCast::make_peer(int index, Endpoint& peer) {
  Doorstep& doorstep = doorsteps_.emplace_back();
  doorstep.house(peer);
  SocketAddress local = reachable(*ends_.listen);
  local.port = 0;
  sockets_.emplace_back(loop_, UdpSocket::Role::bind, local,
                        [this, &doorstep](const UdpPacket& packet) {
                          const auto known = peer_numbers_.find(packet.from);
                          if (known == peer_numbers_.end()) return;
                          ++received_;
                          doorstep.leave(known->second, packet.arrival, packet.bytes);
                        });
  peer_numbers_[peer_addresses_.emplace_back(sockets_.back().local_address())] = index;

  Hop& hop = peers_.emplace_back();
  hop.forward = [this, index](const Datagram& datagram) {
    ++sent_;
    sockets_[datagram.from].send_to(peer_addresses_[index], datagram.bytes);
  };
  hop.turn = [this, &doorstep](Time now) { return visit(doorstep, now); };
  return hop;
}

/// Each process carries out the part of an event that falls to its own endpoints.
void LiveCast::act(const Event& event, bool starts) {
  if (ends_.has_clients) {
    inner_.act(event, starts);
  } else if (event.action == Action::restart_round || event.action == Action::restart_server) {
    Event for_server = event;
    for_server.clients.clear();
    inner_.act(for_server, starts);
  }
}

void LiveCast::see_clients_off() {
  Event leaving{.action = Action::leave};
  for (int index = 0; index < std::ssize(outlets_); ++index) {
    outlets_[index].socket = &sockets_[index];
    leaving.clients.push_back(index);
  }
  inner_.act(leaving, true);
}

std::int64_t LiveCast::kernel_drops() const {
  std::int64_t drops = host_ ? host_->socket().kernel_drops() : 0;
  for (const UdpSocket& socket : sockets_) drops += socket.kernel_drops();
  return drops;
}

}  // namespace laglab
