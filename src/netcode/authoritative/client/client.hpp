// The client endpoint: it gets into a room, plays, and gets back in when it has lost touch.
#pragma once

#include <optional>

#include "endpoint/endpoint.hpp"
#include "netcode/authoritative/client/player.hpp"

namespace laglab {

struct ClientIdentity {
  /// Unpredictable, so that nobody else can answer in the server's name.
  std::uint64_t nonce = 0;
  /// `no_slot` for a spectator.
  Slot seat = 0;
};

class Client final : public Endpoint {
 public:
  Client(const ClientContext& context, ClientParts parts, ClientIdentity identity)
      : context_(context), parts_(std::move(parts)), identity_(identity) {}

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

  /// Drops the connection without a word, and stays away until `reconnect`.
  void disconnect();
  void reconnect();
  /// Says goodbye, for good.
  void leave();

  /// What claims its slot back; all 0 until it has been let in.
  const Secret& token() const { return token_; }

 private:
  enum class State : std::uint8_t { online, offline, gone };

  void take_welcome(const Welcome& welcome, Time arrival);
  void start_over();
  void send_hello(Time now);
  void join(const Welcome& welcome, Time now);
  void give_up(const Welcome& welcome, std::string name, std::string message);

  ClientContext context_;
  ClientParts parts_;
  ClientIdentity identity_;
  State state_ = State::online;
  Secret token_{};
  std::uint32_t attempt_ = 0;
  /// When this attempt's first hello left.
  std::optional<Time> began_;
  Time next_hello_{};
  /// A welcome is news only if it answers a hello that left after this.
  Time newest_answered_ = -never;
  std::optional<Welcome> welcome_;
  Time first_joined_ = never;
  Time last_heard_{};
  Time last_played_{};
  std::optional<Player> player_;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab
