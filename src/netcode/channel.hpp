// One session's datagrams: each is sealed with its salt, and cut into fragments past the MTU.
#pragma once

#include <cstdint>

#include "net/datagram.hpp"
#include "wire/bits.hpp"
#include "wire/reassembler.hpp"

namespace laglab {

/// Every datagram starts with one of these. `play` is inputs one way and snapshots the other;
/// `aside` is a goodbye one way and events the other.
enum class MessageKind : std::uint8_t { play, handshake, fragment, aside };
inline constexpr unsigned message_kind_bits = 2;

inline void begin_message(BitWriter& writer, MessageKind kind) {
  writer.clear();
  writer.write(static_cast<std::uint64_t>(kind), message_kind_bits);
}

/// The datagram is not empty. Its checksum has yet to be checked.
inline MessageKind kind_of(Bytes datagram) {
  return static_cast<MessageKind>(datagram[0] & low_bits(message_kind_bits));
}

class Channel {
 public:
  /// Room for a fragment's header and checksum, and something to carry.
  static constexpr int least_mtu = 32;
  /// What a fragment's header can describe.
  static constexpr std::size_t largest_message = (1U << 24) - 1;

  enum class Outcome : std::uint8_t { message, incomplete, unreadable, oversize };

  struct Opened {
    Outcome outcome;
    MessageKind kind = MessageKind::play;
    /// Of the whole message.
    std::size_t bytes = 0;
  };

  /// Messages of more than `largest_taken` bytes are refused.
  Channel(std::uint64_t salt, int mtu, std::size_t largest_taken)
      : salt_(salt), mtu_(static_cast<std::size_t>(mtu)), largest_taken_(largest_taken) {}

  std::uint64_t salt() const { return salt_; }

  /// Ends the message in `writer` and sends it. Gives the number of datagrams that it took.
  int send(Sender& sender, Address to, BitWriter& writer);

  /// On a whole message, points `reader` just past its kind.
  Opened open(Bytes datagram, BitReader& reader);

 private:
  Opened open_whole(Bytes message, BitReader& reader) const;

  std::uint64_t salt_;
  std::size_t mtu_;
  std::size_t largest_taken_;
  std::uint32_t next_message_ = 0;
  BitWriter fragment_;
  Reassembler reassembler_;
};

}  // namespace laglab
