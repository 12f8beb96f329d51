#include "core/hash.hpp"

#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace laglab {

static_assert(std::endian::native == std::endian::little,
              "words are hashed, and bits are packed, as they lie in memory");

std::uint64_t hash_bytes(Bytes bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::uint64_t hash_words(std::span<const std::int32_t> words, std::uint64_t seed) {
  // A seed makes XXH3 rebuild its secret for long inputs, which costs more than a snapshot's hash.
  return hash_combine(seed, XXH3_64bits(words.data(), words.size_bytes()));
}

}  // namespace laglab
