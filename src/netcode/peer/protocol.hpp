// The messages between peers. Each has one description, used to write it and to read it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/time.hpp"
#include "netcode/channel.hpp"
#include "wire/transfer.hpp"

namespace laglab::peer {

/// Times on the wire are in these parts of a tick.
inline constexpr int steps_a_tick = 32;

/// A `handshake`, sent to every player until all have been heard.
struct Hello {
  std::uint64_t format_hash = 0;
  std::uint64_t level_hash = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.whole(format_hash);
    stream.whole(level_hash);
  }
};

/// A running hash, so one that arrives covers all those that were lost.
struct Checksum {
  /// Of the states after this many ticks.
  Tick ticks = 0;
  std::uint32_t hash = 0;

  template <class Stream>
  void transfer(Stream& stream, Tick near) {
    stream.offset(ticks, near, 3);
    stream.whole(hash);
  }
};

/// A `play` message between players. A run of the sender's inputs follows, oldest first, and then
/// any report on departures.
struct Header {
  /// The first input that the receiver has not acknowledged. A reader sets this to its guess.
  Tick first = 0;
  /// The tick that the sender ran, or waited for, as it sent this.
  Tick frame = 0;
  /// How many of the receiver's inputs the sender has, and how many steps ago the last one came.
  Tick acknowledged = 0;
  std::int64_t held = 0;
  /// How many steps ahead of the receiver's last message the sender was when that arrived.
  std::optional<std::int64_t> advantage;
  /// Only when there are spectators.
  std::optional<Tick> confirmed;
  std::optional<Checksum> checksum;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(first, 16);
    stream.offset(frame, first, 3);
    stream.offset(acknowledged, frame, 2);
    stream.number(held, 5);
    if (stream.present(advantage)) stream.offset(*advantage, 0, 8);
    if (stream.present(confirmed)) stream.offset(*confirmed, frame, 2);
    if (stream.present(checksum)) checksum->transfer(stream, frame);
  }
};

/// A `play` message from a spectator to the player that it listens to.
struct Request {
  Tick first = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(first, 32);
  }
};

/// The answer. A run of whole ticks' inputs follows, and then perhaps a checksum.
struct Feed {
  Tick first = 0;
  /// Of all the inputs before `first`. Players who have lost each other go on to different games,
  /// and a spectator must not mix the two.
  std::uint32_t history = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(first, 32);
    stream.whole(history);
  }
};

/// The whole of an `aside` message.
enum class Notice : std::uint8_t { goodbye, desync };

/// Nothing answers a notice. If all of its copies are lost, a timeout does its work.
inline constexpr int notice_copies = 3;

}  // namespace laglab::peer
