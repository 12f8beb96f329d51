// Asks for memory ahead of its use. In a large room most of a turn is otherwise spent waiting for
// it, one cache line after another.
#pragma once

#include <cstddef>

namespace laglab {

template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item* first, std::size_t count = 1) {
  constexpr std::size_t cache_line = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t offset = 0; offset < count * sizeof(Item); offset += cache_line)
    __builtin_prefetch(bytes + offset);
}

}  // namespace laglab
