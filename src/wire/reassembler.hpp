// Puts messages that were sent in pieces back together, in bounded memory.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/bytes.hpp"

namespace laglab {

struct Fragment {
  /// The same for all the pieces of one message.
  std::uint32_t message = 0;
  std::size_t offset = 0;
  /// The size of the whole message, which the piece lies within.
  std::size_t total = 0;
  Bytes bytes;
};

/// Nothing waits for a missing piece: its message is forgotten when later ones need the room.
class Reassembler {
 public:
  /// The whole message, if this piece completes it. It lasts until the next call.
  std::optional<Bytes> add(const Fragment& fragment);

 private:
  struct Partial {
    std::uint32_t message = 0;
    std::size_t received = 0;
    std::vector<std::size_t> offsets;
    std::vector<std::uint8_t> bytes;
  };

  /// Enough for the pieces of several messages to overtake each other.
  std::array<Partial, 8> partials_;
};

}  // namespace laglab
