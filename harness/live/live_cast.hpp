// Puts real sockets into a cast's paths. The simulator's stage still runs the clients, their links
// and the events, so a live run differs from a simulated one only by those sockets and the clock.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "cast/cast.hpp"
#include "live/host.hpp"

namespace laglab {

struct LiveEnds {
  /// Where this process serves, if it does.
  std::optional<SocketAddress> listen;
  /// The server that its clients join, if that is another process.
  std::optional<SocketAddress> to;
  bool has_clients = true;
};

class LiveCast final : public Cast {
 public:
  /// `catch_up` plays the stage up to a time by the loop's clock, and `changed` says that it has
  /// been given something new. The run's time 0 is `origin` by that clock.
  struct Pacing {
    const Time& origin;
    std::function<void(Time)> catch_up;
    std::function<void()> changed;
  };

  LiveCast(Cast& inner, const Production& production, EventLoop& loop, const LiveEnds& ends,
           Pacing pacing);

  bool has_server() const override { return inner_.has_server(); }
  Endpoint& make_server(Sender& sender) override;
  Endpoint& make_client(int index, Sender& sender) override;
  void act(const Event& event, bool starts) override;
  /// Once the run has been measured, the clients leave, past their links, so that their slots are
  /// free at once for whoever connects next.
  void see_clients_off();

  /// Null unless this process serves.
  const Host* host() const { return host_ ? &*host_ : nullptr; }
  std::int64_t kernel_drops() const;
  std::int64_t sent() const { return sent_; }
  std::int64_t received() const { return received_; }

 private:
  /// Stands on the stage where an endpoint would, at the end of its links, and sends what they
  /// deliver on through real sockets.
  struct Hop final : Endpoint {
    void receive(const Datagram& datagram) override { forward(datagram); }
    Time advance(Time now) override { return turn ? turn(now) : never; }
    bool is_prompt() const override { return true; }

    std::function<void(const Datagram&)> forward = [](const Datagram&) {};
    std::function<Time(Time)> turn;
  };

  /// What a client sends with: its link, until it is given its socket.
  struct Outlet final : Sender {
    explicit Outlet(Sender& up_link) : link(up_link) {}
    void send(Address to, Bytes bytes) override {
      if (socket == nullptr) return link.send(to, bytes);
      socket->send(bytes);
    }

    Sender& link;
    UdpSocket* socket = nullptr;
  };

  void open_client_socket(int index, const SocketAddress& server);
  Endpoint& make_peer(int index, Endpoint& peer);
  Time visit(Doorstep& doorstep, Time now) const {
    return doorstep.visit(now, pacing_.origin + run_.now);
  }

  Cast& inner_;
  RunState& run_;
  EventLoop& loop_;
  LiveEnds ends_;
  Pacing pacing_;
  std::optional<Host> host_;
  Sender* down_links_ = nullptr;
  Hop relay_;
  Hop absent_;
  /// By client.
  std::deque<UdpSocket> sockets_;
  std::deque<Outlet> outlets_;
  std::deque<Hop> peers_;
  std::deque<Doorstep> doorsteps_;
  std::map<SocketAddress, Address> peer_numbers_;
  std::vector<SocketAddress> peer_addresses_;
  std::int64_t sent_ = 0;
  std::int64_t received_ = 0;
};

}  // namespace laglab
