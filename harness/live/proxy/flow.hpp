// One client's conversation through the proxy, whatever its transport.
#pragma once

#include <memory>
#include <string>

#include "live/proxy/lane.hpp"
#include "live/udp_socket.hpp"

namespace laglab {

class Flow;

/// What a flow needs from the proxy.
class FlowHost {
 public:
  virtual ~FlowHost() = default;

  /// Applies the timed events that are due by `time`.
  virtual void catch_up(Time time) = 0;
  /// Delivers what is due and books the flow's next turn. It may destroy a flow that is over.
  virtual void serve(Flow& flow) = 0;
  virtual void server_refused() = 0;
};

struct FlowSetup {
  FlowHost& host;
  LaneShare& share;
  SocketAddress client;
  SocketAddress server;
  /// Its place in the proxy's table.
  int slot = 0;
  std::string name;
  LinkSettings up;
  LinkSettings down;
  std::uint64_t seed = 0;
};

class Flow {
 public:
  explicit Flow(const FlowSetup& setup);
  virtual ~Flow() = default;

  /// Sends on what the links have delivered by `now`.
  virtual void deliver(Time now) = 0;
  /// When `deliver` will next have work, unless a socket gives it some before.
  virtual Time next_due() const = 0;
  virtual bool is_over() const { return false; }
  /// Completes the tally.
  virtual void finish();

  Time last_active() const { return std::max({opened, up.last_active(), down.last_active()}); }

  FlowHost& host;
  EventLoop& loop;
  const SocketAddress client;
  const Time opened;
  Subject subject;
  Lane up;
  Lane down;
  /// The time of its booked turn.
  Time booked = never;

 protected:
  void count_refusal();
};

/// A client address, and a socket of its own towards the server.
class UdpFlow : public Flow {
 public:
  /// Throws IoError.
  UdpFlow(const FlowSetup& setup, UdpSocket& listener);

  void accept(Lane& lane, const UdpPacket& packet);

  void deliver(Time now) override;
  Time next_due() const override { return std::min(up.next_due(), down.next_due()); }
  void finish() override;

 private:
  UdpSocket& listener_;
  UdpSocket to_server_;
};

/// Takes over `descriptor`, an accepted connection, even if it throws IoError.
std::unique_ptr<Flow> make_tcp_flow(const FlowSetup& setup, int descriptor);

}  // namespace laglab
