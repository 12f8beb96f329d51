// The tuning of lockstep and rollback, which all peers share.
#pragma once

#include <cstdint>
#include <optional>

#include "core/time.hpp"

namespace laglab {

/// What the others do about a peer that has fallen silent.
enum class Straggler : std::uint8_t { drop, wait };

/// A set of players fits one 32-bit mask.
inline constexpr int most_peers = 32;
/// The most input delay, and the deepest rollback, in ticks.
inline constexpr int most_peer_ticks = 240;
/// How far from its last confirmed tick, either way, a peer keeps inputs. It covers both of those
/// at both ends, and is how far behind a spectator may be.
inline constexpr Tick kept_peer_ticks = 1024;

struct PeerSettings {
  /// How many ticks may run on guesses. 0 is lockstep.
  int max_rollback = 8;
  /// In ticks; empty is the least that avoids waiting.
  std::optional<int> input_delay;
  /// Ticks between checksums; 0 sends none.
  int checksum_interval = 10;
  bool time_sync = true;
  Straggler straggler = Straggler::drop;
};

}  // namespace laglab
