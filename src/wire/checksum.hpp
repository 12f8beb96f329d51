// The checksum that ends every datagram. Its salt names the session, so no id need be sent.
#pragma once

#include <cstdint>

#include "wire/bits.hpp"

namespace laglab {

inline constexpr std::size_t checksum_bytes = 4;

/// Ends the message in `writer` and gives the finished datagram.
Bytes seal(BitWriter& writer, std::uint64_t salt);

/// Points `reader` at the message, unless the datagram is damaged or of another session.
bool unseal(Bytes datagram, std::uint64_t salt, BitReader& reader);

}  // namespace laglab
