#include "netcode/channel.hpp"

#include "wire/checksum.hpp"

namespace laglab {

namespace {

constexpr unsigned message_number_bits = 14;
constexpr unsigned size_bits = 24;
constexpr std::size_t header_bytes = (message_kind_bits + message_number_bits + 2 * size_bits) / 8;

}  // namespace

int Channel::send(Sender& sender, Address to, BitWriter& writer) {
  const Bytes message = seal(writer, salt_);
  if (message.size() <= mtu_) {
    sender.send(to, message);
    return 1;
  }
  const std::size_t piece = mtu_ - header_bytes - checksum_bytes;
  const std::uint64_t number = next_message_++ & low_bits(message_number_bits);
  int count = 0;
  for (std::size_t offset = 0; offset < message.size(); offset += piece, ++count) {
    begin_message(fragment_, MessageKind::fragment);
    fragment_.write(number, message_number_bits);
    fragment_.write(offset, size_bits);
    fragment_.write(message.size(), size_bits);
    for (const std::uint8_t byte :
         message.subspan(offset, std::min(piece, message.size() - offset))) {
      fragment_.write(byte, 8);
    }
    sender.send(to, seal(fragment_, salt_));
  }
  return count;
}

Channel::Opened Channel::open(Bytes datagram, BitReader& reader) {
  const Opened opened = open_whole(datagram, reader);
  if (opened.outcome != Outcome::message || opened.kind != MessageKind::fragment) return opened;
  if (datagram.size() <= header_bytes + checksum_bytes) return {Outcome::unreadable};

  Fragment fragment;
  fragment.message = static_cast<std::uint32_t>(reader.read(message_number_bits));
  fragment.offset = reader.read(size_bits);
  fragment.total = reader.read(size_bits);
  fragment.bytes = datagram.subspan(header_bytes, datagram.size() - header_bytes - checksum_bytes);
  if (fragment.total > largest_taken_) return {Outcome::oversize};
  if (fragment.offset + fragment.bytes.size() > fragment.total) return {Outcome::unreadable};
  const std::optional<Bytes> message = reassembler_.add(fragment);
  return message ? open_whole(*message, reader) : Opened{Outcome::incomplete};
}

Channel::Opened Channel::open_whole(Bytes message, BitReader& reader) const {
  if (message.size() > largest_taken_) return {Outcome::oversize};
  if (!unseal(message, salt_, reader)) return {Outcome::unreadable};
  return {Outcome::message, static_cast<MessageKind>(reader.read(message_kind_bits)),
          message.size()};
}

}  // namespace laglab
