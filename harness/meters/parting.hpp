// Where and why a client's body and the server's parted.
#pragma once

#include <optional>

#include "core/time.hpp"
#include "metrics/cause.hpp"
#include "wire/schema.hpp"

namespace laglab {

struct FieldDifference {
  /// In the body's schema.
  std::size_t field = 0;
  Word client = 0;
  Word server = 0;
};

struct Parting {
  Cause cause = Cause::unknown;
  /// The input after which they differed, and when the client made it; `never` if it did not.
  Tick tick = 0;
  Time pressed = never;
  /// When the server ran that tick; `never` if that is not known.
  Time ran = never;
  /// Empty when the client did not report its bodies.
  std::optional<FieldDifference> difference;
  /// The number on the uplink of the first datagram that carried the input that was lost or late.
  std::optional<std::int64_t> carrier;
};

}  // namespace laglab
