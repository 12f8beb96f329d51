// The bytes of a replay file, as docs/determinism.md gives them.
#pragma once

#include <string>
#include <string_view>

#include "determinism/fingerprint.hpp"
#include "wire/bits.hpp"

namespace laglab {

/// The line ends show a transfer that changed them.
inline constexpr std::string_view replay_magic = "\x89laglab replay\r\n";
/// Rises with any change to the bytes. Every earlier version must still open.
inline constexpr std::uint32_t replay_version = 1;

/// Of a state, and of a tick's inputs: 15 times the largest `swarm`.
inline constexpr std::size_t most_replay_words = 1 << 20;
/// Holds a tick in which that many words of both change by the most that they can.
inline constexpr std::size_t most_block_bytes = 17 << 20;

struct ReplayHeader {
  /// Who made it, for people: laglab's version, the scenario, its seed and the peer.
  std::string origin;
  /// The scenario's keys that make the game, as JSON.
  std::string setup;
  std::uint64_t level_hash = 0;
  GameSchema schema;
};

/// Both throw InputError for a game that is past the limits, and the reader for bad bytes too.
void write_header(BitWriter& bits, const ReplayHeader& header);
ReplayHeader read_header(BitReader& bits);

/// `last` is the record before, and becomes this one.
void write_record(BitWriter& bits, const TickRecord& record, TickRecord& last);
/// Turns `record` into the next one. Bad bytes make `bits` fail.
void read_record(BitReader& bits, TickRecord& record);

}  // namespace laglab
