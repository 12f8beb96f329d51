// Stands between a sound client and its machine, where it can change the clock and the datagrams.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "cheats/cheat.hpp"
#include "core/random.hpp"
#include "endpoint/endpoint.hpp"
#include "netcode/authoritative/handshake.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

/// What a cheat has to work with. All that it refers to outlives the cheat.
struct Scheme {
  const RoomFormat& format;
  Sender& machine;
  std::uint64_t seed;
  Address victim;
  /// The real secrets, from which the nearest possible misses are made.
  std::function<Secret()> victims_token;
  Secret owner_key;
};

/// On its own it passes everything through. The client is built with it as its Sender.
class Cheater : public Endpoint, public Sender {
 public:
  explicit Cheater(Scheme given) : scheme(std::move(given)), random(scheme.seed) {}

  /// The settings that the client is to be built with.
  virtual const RoomFormat& format() const { return scheme.format; }
  Endpoint& wrap(Endpoint& client) {
    client_ = &client;
    return *this;
  }

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override { return client_->advance(now); }
  void send(Address to, Bytes bytes) override { scheme.machine.send(to, bytes); }

 protected:
  /// Sends the message in `writer` as one of the present connection's.
  void send_sealed(int mtu);

  Scheme scheme;
  Random random;
  BitWriter writer;
  BitReader reader;
  /// Of the client's present connection.
  std::optional<std::uint64_t> salt;

 private:
  Endpoint* client_ = nullptr;
};

/// Null for `Cheat::none`.
std::unique_ptr<Cheater> make_cheater(Cheat cheat, Scheme scheme);

}  // namespace laglab
