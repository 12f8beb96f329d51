#include "wire/checksum.hpp"

#include "core/hash.hpp"

namespace laglab {

namespace {

std::uint32_t checksum(Bytes message, std::uint64_t salt) {
  return static_cast<std::uint32_t>(hash_bytes(message, salt));
}

}  // namespace

Bytes seal(BitWriter& writer, std::uint64_t salt) {
  writer.pad_to_byte();
  writer.write(checksum(writer.bytes(), salt), checksum_bytes * 8);
  return writer.bytes();
}

bool unseal(Bytes datagram, std::uint64_t salt, BitReader& reader) {
  if (datagram.size() <= checksum_bytes) return false;
  const Bytes message = datagram.first(datagram.size() - checksum_bytes);
  std::uint32_t sent = 0;
  std::memcpy(&sent, datagram.data() + message.size(), checksum_bytes);
  if (sent != checksum(message, salt)) return false;
  reader.reset(message);
  return true;
}

}  // namespace laglab
