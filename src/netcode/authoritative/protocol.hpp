// The messages between room and client. Each has one description, used to write it and to read it.
#pragma once

#include <cstdint>
#include <optional>

#include "core/time.hpp"
#include "endpoint/observer.hpp"
#include "wire/bits.hpp"
#include "wire/transfer.hpp"

namespace laglab {

inline constexpr std::uint16_t protocol_version = 1;

/// Salts the checksum of messages sent before there is a session.
inline constexpr std::uint64_t handshake_salt = 0x62616c67616c;

/// Every datagram starts with one of these. Both ends use the same values, for their own messages.
enum class MessageKind : std::uint8_t { play, handshake };
inline constexpr unsigned message_kind_bits = 2;

inline void begin_message(BitWriter& writer, MessageKind kind) {
  writer.clear();
  writer.write(static_cast<std::uint64_t>(kind), message_kind_bits);
}

/// The datagram is not empty. Its checksum has yet to be checked.
inline MessageKind kind_of(Bytes datagram) {
  return static_cast<MessageKind>(datagram[0] & low_bits(message_kind_bits));
}

/// Both ends know the tick to far better than half of this range: 9 minutes at 60 Hz.
inline constexpr unsigned wire_tick_bits = 16;

/// Sent until it is answered.
struct Hello {
  std::uint16_t version = protocol_version;
  /// Tells this client from an earlier one at the same address.
  std::uint64_t nonce = 0;
  /// The slot that it would like, so that a lost hello does not change who plays where.
  std::uint16_t seat = 0;
  Time sent{};

  template <class Stream>
  void transfer(Stream& stream) {
    stream.whole(version);
    stream.whole(nonce);
    stream.whole(seat);
    stream.whole(sent);
  }
};

/// A hello is padded to this, so that no answer is larger than what asked for it.
inline constexpr std::size_t hello_bytes = 96;

enum class Admission : std::uint8_t { accepted, other_version, room_full };

struct Welcome {
  std::uint16_t version = protocol_version;
  std::uint64_t nonce = 0;
  Admission admission = Admission::accepted;
  std::uint16_t slot = 0;
  std::uint64_t salt = 0;
  std::uint64_t level_seed = 0;
  std::uint64_t level_hash = 0;
  /// Covers the schemas and the settings that shape messages.
  std::uint64_t format_hash = 0;
  /// By the client's clock, then by the server's: together, how far ahead the client must run.
  Time hello_sent{};
  Time hello_arrived{};

  template <class Stream>
  void transfer(Stream& stream) {
    stream.whole(version);
    stream.whole(nonce);
    stream.whole(admission);
    stream.whole(slot);
    stream.whole(salt);
    stream.whole(level_seed);
    stream.whole(level_hash);
    stream.whole(format_hash);
    stream.whole(hello_sent);
    stream.whole(hello_arrived);
  }
};

/// The input frames follow, newest first.
struct InputHeader {
  /// A reader sets this to the present tick beforehand.
  InputNumber newest = 0;
  /// Frames after the newest.
  std::int64_t older_count = 0;
  /// How many snapshots before the newest input's tick the last decoded one was.
  std::optional<std::int64_t> snapshot_age;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(newest, wire_tick_bits);
    stream.number(older_count, 3);
    if (stream.present(snapshot_age)) stream.offset(*snapshot_age, 0, 3);
  }
};

/// When an input first reached the server.
struct Receipt {
  InputNumber number = 0;
  /// How long before the snapshot's tick, in `receipt_step`s, rounded up.
  std::int64_t age = 0;

  template <class Stream>
  void transfer(Stream& stream, Tick tick) {
    stream.offset(number, tick, 2);
    stream.number(age, 8);
  }
};

/// Fine enough to measure a LAN's round trip, and a tick is only 8 bits of it.
inline constexpr Time receipt_step = 50us;

/// The view follows.
struct SnapshotHeader {
  /// A reader sets this to its guess of the server's tick beforehand.
  Tick tick = 0;
  /// How many snapshots back the baseline is; 0 for a full snapshot.
  std::int64_t baseline_age = 0;
  /// The last input that the body has been through.
  InputNumber acked = 0;
  /// Inputs since the baseline's `acked` that did not run as they were sent.
  bool inputs_missed = false;
  /// Since the previous snapshot: one message picked fairly, and the input with the least time to
  /// spare.
  std::optional<Receipt> sample;
  std::optional<Receipt> slowest;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.wrapped(tick, wire_tick_bits);
    stream.number(baseline_age, 2);
    stream.offset(acked, tick, 0);
    stream.flag(inputs_missed);
    if (stream.present(sample)) sample->transfer(stream, tick);
    if (stream.present(slowest)) slowest->transfer(stream, tick);
  }
};

}  // namespace laglab
