// Rounding, logarithm and exponential that give the same bits on every processor, as libm's do not.
#pragma once

#include <bit>
#include <cstdint>

namespace laglab {

/// Rounds a value that fits 32 bits, halves to even. Adding 1.5 * 2^52 leaves the rounded integer
/// in the low bits, with no branch or call.
constexpr std::int32_t nearest(double value) {
  return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(value + 0x1.8p52));
}

/// For a finite `value` of at least 1e-300.
double natural_log(double value);

/// e to a `power` between -700 and 700.
double natural_exp(double power);

}  // namespace laglab
