// Which function of a plug-in was called last, for whoever finds it crashed or hung.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace laglab {

using CallName = std::array<char, 16>;

/// One thread writes it, and another process may watch it.
struct CallLog {
  CallName last{};
  std::atomic<std::uint64_t> count{0};

  void enter(const CallName& name) {
    last = name;
    count.store(count.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
};

}  // namespace laglab
