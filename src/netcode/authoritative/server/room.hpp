// The server endpoint: it takes clients' datagrams, runs the match and has it broadcast.
#pragma once

#include "endpoint/endpoint.hpp"
#include "netcode/authoritative/server/bots.hpp"
#include "netcode/authoritative/server/broadcaster.hpp"
#include "netcode/authoritative/server/door.hpp"

namespace laglab {

class Room final : public Endpoint {
 public:
  explicit Room(RoomContext context);

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

 private:
  /// Each says why, if it turns the datagram away.
  std::optional<Refusal> take_greeting(const Datagram& datagram);
  std::optional<Refusal> take_message(const Datagram& datagram);
  std::optional<Refusal> obey(const Order& order);
  void vacate(const Session& session);

  void run_tick();
  void run_commands(Session& session);
  void report_command(Session& session);
  void broadcast(Tick tick);

  RoomContext context_;
  const RoomFormat& format_;
  Match match_;
  Bots bots_;
  Door door_;
  Broadcaster broadcaster_;
  Tick next_snapshot_ = 0;
  std::uint32_t last_order_ = 0;
  BitReader reader_;
};

}  // namespace laglab
