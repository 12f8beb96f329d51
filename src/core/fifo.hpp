// A first-in, first-out queue that, unlike std::deque, allocates only to pass its largest size yet.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/prefetch.hpp"

namespace laglab {

template <typename Item>
class Fifo {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  /// Counted from the front.
  const Item& operator[](std::size_t index) const { return ring_[place_of(index)]; }
  Item& operator[](std::size_t index) { return ring_[place_of(index)]; }
  const Item& front() const { return ring_[head_]; }
  const Item& back() const { return (*this)[size_ - 1]; }

  void push_back(Item item) { extend() = item; }
  /// Gives a new last item to fill, which holds whatever was there before. Filling it in place is
  /// quicker than copying one just made.
  Item& extend() {
    if (size_ == capacity_) [[unlikely]]
      grow();
    return ring_[place_of(size_++)];
  }

  /// Asks for `count` places from `index` on, which may lie past the back.
  void prefetch(std::size_t index, std::size_t count) const {
    for (; count > 0; --count) laglab::prefetch(ring_.data() + place_of(index++));
  }

  void pop_front() {
    head_ = place_of(1);
    --size_;
  }

 private:
  std::size_t place_of(std::size_t index) const { return (head_ + index) & (capacity_ - 1); }

  [[gnu::cold, gnu::noinline]] void grow() {
    std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(head_), ring_.end());
    head_ = 0;
    capacity_ = std::max<std::size_t>(4, 2 * capacity_);
    ring_.resize(capacity_);
  }

  std::vector<Item> ring_;
  /// The size of `ring_`: 0 or a power of two.
  std::size_t capacity_ = 0;
  std::size_t head_ = 0;
  std::size_t size_ = 0;
};

}  // namespace laglab
