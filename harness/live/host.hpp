// A server endpoint on a real UDP socket, which numbers the addresses that call it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "live/doorstep.hpp"
#include "live/udp_socket.hpp"

namespace laglab {

class Host final : public Sender {
 public:
  struct Counts {
    std::int64_t received = 0;
    std::int64_t sent = 0;
    /// Addresses that the server has answered.
    std::int64_t callers = 0;
    /// Datagrams from addresses that it never answered, and those that there was no room for.
    std::int64_t ignored = 0;
    std::int64_t overflowed = 0;
  };

  /// At most `most_callers` at once. One that is silent for `timeout` gives up its number.
  Host(EventLoop& loop, const SocketAddress& address, std::size_t most_callers, Time timeout);

  /// Gives `caller` the next number, for good.
  void expect(const SocketAddress& caller);
  void send(Address to, Bytes bytes) override;

  Doorstep& doorstep() { return doorstep_; }
  const UdpSocket& socket() const { return socket_; }
  Counts counts() const;

 private:
  struct Caller {
    SocketAddress address;
    /// `never` for one that was expected.
    Time last_heard{};
    bool is_answered = false;
    std::int64_t unanswered = 0;
  };

  void take(const UdpPacket& packet);
  std::optional<Address> number_for(const UdpPacket& packet);
  void free_numbers(Time now);

  std::size_t most_callers_;
  Time timeout_;
  std::vector<Caller> callers_;
  std::map<SocketAddress, Address> numbers_;
  std::vector<Address> free_;
  Time next_sweep_{};
  Counts counts_;
  Doorstep doorstep_;
  UdpSocket socket_;
};

}  // namespace laglab
