// The client endpoint: it gets into a room, and then plays.
#pragma once

#include <optional>

#include "endpoint/endpoint.hpp"
#include "netcode/authoritative/client/player.hpp"

namespace laglab {

struct ClientIdentity {
  /// Unpredictable, so that nobody else can answer in the server's name.
  std::uint64_t nonce = 0;
  Slot seat = 0;
};

class Client final : public Endpoint {
 public:
  Client(const ClientContext& context, ClientParts parts, ClientIdentity identity)
      : context_(context), parts_(std::move(parts)), identity_(identity) {}

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

 private:
  void send_hello(Time now);
  void join(Time now);
  void give_up(std::string name, std::string message);

  ClientContext context_;
  ClientParts parts_;
  ClientIdentity identity_;
  Time next_hello_{};
  std::optional<Welcome> welcome_;
  std::optional<Player> player_;
  bool gave_up_ = false;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab
