// The datagram interface. It promises nothing: a datagram may be lost, late, reordered, doubled or
// damaged.
#pragma once

#include <cstdint>

#include "core/bytes.hpp"
#include "core/time.hpp"

namespace laglab {

/// The far end of a conversation, as numbered by the driver.
using Address = std::int32_t;

/// IPv4 and UDP headers.
inline constexpr int udp_header_bytes = 28;

struct Datagram {
  Address from = 0;
  /// When it reached this machine, by the receiver's clock. It may have waited since.
  Time arrival{};
  Bytes bytes;
};

class Sender {
 public:
  virtual ~Sender() = default;

  /// Copies the bytes and never blocks.
  virtual void send(Address to, Bytes bytes) = 0;
};

}  // namespace laglab
