// Hashes that are the same on every compiler and processor.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytes.hpp"

namespace laglab {

std::uint64_t hash_bytes(Bytes bytes, std::uint64_t seed = 0);
std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0);
std::uint64_t hash_words(std::span<const std::int32_t> words, std::uint64_t seed = 0);

/// SplitMix64's finaliser: each bit of the input flips about half of the output's.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// 2^64 over the golden ratio: stepping by it visits every value, far from the last one.
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// Folds `value` into a running hash; the order matters.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) {
  return scramble(hash * golden_step + value + 1);
}

}  // namespace laglab
