// The seeded generator behind every random choice, and named streams of it.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/hash.hpp"

namespace laglab {

/// The seed of an independent stream, so that draws for one purpose never move another's.
inline std::uint64_t stream_seed(std::uint64_t seed, std::string_view purpose) {
  return hash_text(purpose, scramble(seed));
}

/// SplitMix64.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr std::uint64_t next() { return scramble(state_ += golden_step); }

  /// Uniform in [0, bound).
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
  }

  /// Uniform in [low, high].
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<std::int32_t>(low +
                                     static_cast<std::int64_t>(((next() >> 32) * count) >> 32));
  }

  /// Uniform in [0, 1).
  constexpr double unit() {
    return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53;
  }

 private:
  std::uint64_t state_;
};

}  // namespace laglab
