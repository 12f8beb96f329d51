// What the server keeps for one client: its place in the room, and its present connection.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "netcode/authoritative/events.hpp"
#include "netcode/authoritative/handshake.hpp"
#include "netcode/authoritative/server/backoff.hpp"
#include "netcode/authoritative/server/budget.hpp"
#include "netcode/authoritative/server/input_queue.hpp"
#include "netcode/authoritative/server/snapshot_writer.hpp"
#include "netcode/rate_limit.hpp"

namespace laglab {

/// Of a session whose address somebody else has taken since it timed out.
inline constexpr Address no_address = -1;

/// All that starts afresh when a client reconnects.
struct Connection {
  Connection(const RoomFormat& format, std::uint64_t salt, const Hello& hello);

  /// Takes note of what an input message acknowledges.
  void acknowledge(const InputHeader& header, Time arrival);
  /// The oldest that the frame behind one of this client's shots can honestly be.
  Time honest_age() const;
  /// The entities in that frame, which may since have gone out of view. They last until the next
  /// call.
  std::span<const EntityId> drawn_in(const Sight& sight);

  const RoomFormat& format;
  Channel channel;
  RateLimit messages;
  /// It has used its salt, so it really is at its address and may be sent snapshots.
  bool is_confirmed = false;
  SnapshotWriter snapshots;
  EventWriter events;
  Backoff backoff;
  Budget budget;
  std::vector<EntityId> visible;

 private:
  Time frame_period_;
  std::vector<EntityId> drawn_;
  /// From the newest snapshot that the client had to the tick that it was making input for. That
  /// is the round trip, the slack, the batching and the wait for a snapshot, all as measured.
  RecentPeak staleness_;
};

struct Session {
  Address address;
  Slot slot;
  std::uint64_t nonce;
  Secret token;
  /// It outlasts a connection, so that the body goes on through the ticks in between.
  InputQueue inputs;
  std::uint32_t attempt = 0;
  Time last_heard{};
  /// It is known to have its token.
  bool has_played = false;
  bool has_body = false;
  /// Null while the slot is only being kept.
  std::unique_ptr<Connection> connection;
  /// The last command of this tick, which is reported once the world has had its turn too.
  std::optional<Command> unreported;
};

}  // namespace laglab
