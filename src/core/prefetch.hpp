// Asks for memory ahead of its use. A large room does not fit the caches, and would otherwise wait
// for one line after another.
#pragma once

#include <cstddef>

namespace laglab {

template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item* first, std::size_t count = 1) {
  constexpr std::size_t cache_line = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t offset = 0; offset < count * sizeof(Item); offset += cache_line) {
    __builtin_prefetch(bytes + offset);
    // GCC takes a function that only prefetches for one that does nothing, and drops its calls.
    asm volatile("");
  }
}

}  // namespace laglab
