// A UDP socket on the event loop.
#pragma once

#include <cstdint>
#include <functional>

#include "core/bytes.hpp"
#include "live/event_loop.hpp"
#include "live/socket_address.hpp"

namespace laglab {

struct UdpPacket {
  SocketAddress from;
  /// When the kernel took it in, by the loop's clock; never before the socket's previous one.
  Time arrival{};
  /// Valid during the callback.
  Bytes bytes;
};

class UdpSocket {
 public:
  /// Listen on the address, or talk only to it from any free port.
  enum class Role : std::uint8_t { bind, connect };
  using Receiver = std::function<void(const UdpPacket&)>;

  /// Throws IoError, as for a port in use. No callback may destroy the socket that calls it.
  UdpSocket(EventLoop& loop, Role role, const SocketAddress& address, Receiver on_packet);

  /// Called when a connected socket learns that nothing listens at the far end, which may be
  /// during `send`. The socket stays usable.
  std::function<void()> on_refused;

  /// Never blocks. False if the kernel would not take the datagram.
  bool send(Bytes bytes) { return transmit(bytes, nullptr, 0); }
  bool send_to(const SocketAddress& to, Bytes bytes);

  SocketAddress local_address() const;
  /// Datagrams that came while the receive buffer was full. It asks the kernel.
  std::int64_t kernel_drops() const;
  /// The sends that returned false.
  std::int64_t failed_sends() const { return failed_sends_; }

 private:
  bool transmit(Bytes bytes, const sockaddr* to, socklen_t size);
  void receive();

  EventLoop& loop_;
  Receiver on_packet_;
  Time last_arrival_{};
  std::int64_t failed_sends_ = 0;
  Watch watch_;
};

}  // namespace laglab
