// What the peers of one session share, and what each is joined to.
#pragma once

#include <vector>

#include "endpoint/peer_observer.hpp"
#include "game/script.hpp"
#include "netcode/channel.hpp"
#include "netcode/peer/peer_tick.hpp"
#include "netcode/peer/settings.hpp"
#include "wire/row_codec.hpp"

namespace laglab {

/// What a lobby would have settled. Immutable, so one can serve all the peers.
struct Lobby {
  Rate tick_rate;
  PeerSettings settings;
  Time timeout;
  int mtu;
  std::uint64_t level_seed;
  /// Tells this session's datagrams from any other's.
  std::uint64_t session;
  /// By address; `no_slot` is a spectator. The players' slots are 0, 1, 2 and so on.
  std::vector<Slot> slots;
};

/// All that it refers to outlives the peer.
struct PeerContext {
  PeerContext(const Lobby& shared, const Game& own_game, Address own, Sender& out,
              PeerObserver& watcher);

  /// For the messages to and from one other peer.
  Channel make_channel() const;

  const Lobby& lobby;
  const Game& game;
  Address self;
  Sender& sender;
  PeerObserver& observer;

  /// Of one slot's presence and input.
  RowCodec frame_codec;
  /// Covers the schemas and the settings that peers must agree on.
  std::uint64_t format_hash;
  /// Covers the level too, so a datagram that can be read proves that both match.
  std::uint64_t salt;
  bool has_spectators;
};

}  // namespace laglab
