// The server endpoint: it admits clients, runs the only true world and sends snapshots of it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "endpoint/endpoint.hpp"
#include "game/game.hpp"
#include "netcode/authoritative/server/input_queue.hpp"
#include "netcode/authoritative/server/snapshot_writer.hpp"

namespace laglab {

/// What a room is joined to. All of it outlives the room.
struct RoomContext {
  const RoomFormat& format;
  const Game& game;
  std::uint64_t level_seed;
  Sender& sender;
  ServerObserver& observer;
  /// Gives the numbers that clients must not be able to guess.
  std::function<std::uint64_t()> secret;
};

class Room final : public Endpoint {
 public:
  explicit Room(RoomContext context);

  void receive(const Datagram& datagram) override;
  Time advance(Time now) override;

 private:
  struct Session {
    Address address;
    Slot slot;
    std::uint64_t nonce;
    std::uint64_t salt;
    InputQueue inputs;
    SnapshotWriter snapshots;
    /// The last command of this tick, which is reported once the world has had its turn too.
    std::optional<Command> unreported;
  };

  Session* session_at(Address address) const;
  Session* admit(Address address, const Hello& hello);
  void answer_hello(const Datagram& datagram);
  void take_inputs(Session& session, const Datagram& datagram);

  void run_tick();
  void run_commands(Session& session);
  void report_command(Session& session);
  void send_snapshots(Tick tick);
  void send_snapshot(Session& session, Tick tick);

  RoomContext context_;
  const RoomFormat& format_;
  World world_;
  Tick next_tick_ = 0;
  Tick next_snapshot_ = 0;
  /// By slot, and the same sessions by address.
  std::vector<std::unique_ptr<Session>> sessions_;
  std::vector<Session*> by_address_;

  /// Every entity as others see it, projected once for all clients.
  View everything_;
  ViewCodec view_codec_;
  BitWriter writer_;
  BitReader reader_;
};

}  // namespace laglab
