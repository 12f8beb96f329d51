// Fixed storage for the most recent values of an ever-growing sequence.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace laglab {

/// Indexed by sequence number. It does not know which numbers it holds: its owner does.
template <class Value>
class Ring {
 public:
  explicit Ring(std::int64_t at_least, const Value& initial = {})
      : values_(std::bit_ceil(static_cast<std::size_t>(at_least)), initial),
        mask_(values_.size() - 1) {}

  std::int64_t size() const { return static_cast<std::int64_t>(mask_ + 1); }
  Value& operator[](std::int64_t number) { return values_[number & mask_]; }
  const Value& operator[](std::int64_t number) const { return values_[number & mask_]; }

  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }

 private:
  std::vector<Value> values_;
  std::size_t mask_;
};

/// A ring of rows of one width, lying side by side.
class RowRing {
 public:
  RowRing(std::int64_t at_least, std::size_t width)
      : mask_(std::bit_ceil(static_cast<std::size_t>(at_least)) - 1),
        width_(width),
        words_((mask_ + 1) * width) {}

  std::int64_t size() const { return static_cast<std::int64_t>(mask_ + 1); }
  std::span<std::int32_t> operator[](std::int64_t number) {
    return {words_.data() + (number & mask_) * width_, width_};
  }
  std::span<const std::int32_t> operator[](std::int64_t number) const {
    return {words_.data() + (number & mask_) * width_, width_};
  }

 private:
  std::size_t mask_;
  std::size_t width_;
  std::vector<std::int32_t> words_;
};

}  // namespace laglab
