// The messages that are sent outside any session: hellos, their answers and the owner's orders.
#pragma once

#include <array>
#include <cstdint>

#include "core/time.hpp"
#include "netcode/channel.hpp"
#include "wire/checksum.hpp"
#include "wire/transfer.hpp"

namespace laglab {

inline constexpr std::uint16_t protocol_version = 1;

/// Salts the checksum of these messages.
inline constexpr std::uint64_t handshake_salt = 0x62616c67616c;

/// 128 bits that cannot be guessed. All 0 is none.
using Secret = std::array<std::uint64_t, 2>;

/// Takes as long whichever half differs.
constexpr bool is_same_secret(const Secret& a, const Secret& b) {
  return ((a[0] ^ b[0]) | (a[1] ^ b[1])) == 0;
}

enum class Greeting : std::uint8_t { hello, welcome, order };

/// Sent until it is answered, and again whenever the server falls silent.
struct Hello {
  static constexpr Greeting greeting = Greeting::hello;

  std::uint16_t version = protocol_version;
  /// Tells this client from an earlier one at the same address.
  std::uint64_t nonce = 0;
  /// Goes up each time that the client starts a connection afresh.
  std::uint32_t attempt = 0;
  /// From an earlier welcome; it claims that slot back.
  Secret token{};
  /// The slot that it would like, so that a lost hello does not change who plays where.
  std::int16_t seat = 0;
  /// How old the frame that a player aims at can be, in microseconds.
  std::uint16_t frame_period = 0;
  Time sent{};

  template <class Stream>
  void transfer(Stream& stream) {
    stream.whole(version);
    stream.whole(nonce);
    stream.whole(attempt);
    for (std::uint64_t& half : token) stream.whole(half);
    stream.whole(seat);
    stream.whole(frame_period);
    stream.whole(sent);
  }
};

/// A hello is padded to this, so that no answer is larger than what asked for it.
inline constexpr std::size_t hello_bytes = 96;

enum class Admission : std::uint8_t { accepted, other_version, room_full, kicked };

struct Welcome {
  static constexpr Greeting greeting = Greeting::welcome;

  std::uint16_t version = protocol_version;
  std::uint64_t nonce = 0;
  Admission admission = Admission::accepted;
  std::int16_t slot = 0;
  Secret token{};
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
    for (std::uint64_t& half : token) stream.whole(half);
    stream.whole(salt);
    stream.whole(level_seed);
    stream.whole(level_hash);
    stream.whole(format_hash);
    stream.whole(hello_sent);
    stream.whole(hello_arrived);
  }
};

/// What only the holder of the owner key may ask for.
struct Order {
  static constexpr Greeting greeting = Greeting::order;
  enum class Kind : std::uint8_t { kick, restart_round };

  Secret key{};
  /// Goes up, so that a doubled order is obeyed once.
  std::uint32_t serial = 0;
  Kind kind = Kind::kick;
  Address target = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    for (std::uint64_t& half : key) stream.whole(half);
    stream.whole(serial);
    stream.whole(kind);
    stream.whole(target);
  }
};

inline constexpr unsigned greeting_bits = 6;

/// Gives the finished datagram.
template <class Message>
Bytes write_greeting(BitWriter& writer, const Message& message) {
  begin_message(writer, MessageKind::handshake);
  writer.write(static_cast<std::uint64_t>(Message::greeting), greeting_bits);
  write_message(writer, message);
  if (Message::greeting == Greeting::hello) {
    while (writer.bytes().size() < hello_bytes - checksum_bytes) writer.write(0, 8);
  }
  return seal(writer, handshake_salt);
}

/// Points `reader` at the message, unless the datagram is damaged.
inline std::optional<Greeting> open_greeting(Bytes datagram, BitReader& reader) {
  if (!unseal(datagram, handshake_salt, reader)) return std::nullopt;
  reader.read(message_kind_bits);
  return static_cast<Greeting>(reader.read(greeting_bits));
}

}  // namespace laglab
