// Bit streams, least significant bit first, with fixed-width and variable-width numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/bytes.hpp"

namespace laglab {

/// For a `count` of 0 to 63.
constexpr std::uint64_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }

/// Interleaves signs so that small changes either way are small numbers: 0, -1, 1, -2...
constexpr std::uint32_t zigzag(std::int32_t value) {
  return (static_cast<std::uint32_t>(value) << 1) ^ static_cast<std::uint32_t>(value >> 31);
}

constexpr std::int32_t unzigzag(std::uint32_t value) {
  return static_cast<std::int32_t>((value >> 1) ^ (0U - (value & 1)));
}

/// The number nearest to `near` whose low `bits` are `low`: a wire counter made whole again.
constexpr std::int64_t unwrap(std::uint64_t low, unsigned bits, std::int64_t near) {
  const auto ahead = (low - static_cast<std::uint64_t>(near)) << (64 - bits);
  return near + (static_cast<std::int64_t>(ahead) >> (64 - bits));
}

// A call would cost as much as the work of the functions here that are always inlined.

class BitWriter {
 public:
  void clear() {
    position_ = 0;
    words_[0] = 0;
  }

  /// `value` has no bit set at or above `count`, which is at most 64.
  [[gnu::always_inline]] void write(std::uint64_t value, unsigned count) {
    const unsigned index = position_ / 64;
    const unsigned offset = position_ % 64;
    if (index + 1 >= capacity_) grow();
    words_[index] |= value << offset;
    words_[index + 1] = (value >> 1) >> (63 - offset);
    position_ += count;
  }

  void write_flag(bool flag) { write(flag ? 1 : 0, 1); }

  /// Exponential-Golomb: values under 2^order take order + 1 bits, and each doubling two more.
  [[gnu::always_inline]] void write_number(std::uint32_t value, unsigned order) {
    const std::uint64_t biased = value + (std::uint64_t{1} << order);
    const auto width = static_cast<unsigned>(63 - std::countl_zero(biased));
    const unsigned zeros = width - order;
    const std::uint64_t marked = ((biased << 1) | 1) & low_bits(width + 1);
    if (zeros + width < 64) {
      write(marked << zeros, zeros + width + 1);
    } else {
      write(0, zeros);
      write(marked, width + 1);
    }
  }

  void write_signed(std::int32_t value, unsigned order) { write_number(zigzag(value), order); }

  void append(const BitWriter& other) {
    for (unsigned done = 0; done < other.position_; done += 64) {
      write(other.words_[done / 64], std::min(64U, other.position_ - done));
    }
  }

  void pad_to_byte() { write(0, (0U - position_) % 8); }

  unsigned bit_count() const { return position_; }
  Bytes bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(words_.data()), (position_ + 7) / 8};
  }

 private:
  void grow();

  unsigned position_ = 0;
  unsigned capacity_ = 2;
  std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(capacity_);
};

/// Reading past the end, or a malformed number, gives zeros and makes `ok` false for good, so a
/// parser checks once, before it uses what it read.
class BitReader {
 public:
  /// Copies the bytes, so that whole words can be loaded right up to their end.
  void reset(Bytes bytes);

  static constexpr unsigned peeked_bits = 56;

  /// At least the next `peeked_bits`, without taking them.
  [[gnu::always_inline]] std::uint64_t peek() const {
    std::uint64_t word = 0;
    std::memcpy(&word, padded_.data() + std::min(position_ / 8, size_), sizeof word);
    return word >> (position_ % 8);
  }

  void skip(unsigned count) { position_ += count; }

  /// `count` is at most `peeked_bits`.
  std::uint64_t read(unsigned count) {
    const std::uint64_t value = peek() & low_bits(count);
    position_ += count;
    return value;
  }

  /// `count` is at most 64.
  std::uint64_t read_wide(unsigned count) {
    if (count <= peeked_bits) return read(count);
    const std::uint64_t low = read(count / 2);
    return low | (read(count - count / 2) << (count / 2));
  }

  bool read_flag() { return read(1) != 0; }

  [[gnu::always_inline]] std::uint32_t read_number(unsigned order) {
    const std::uint64_t ahead = peek();
    const auto zeros = static_cast<unsigned>(std::countr_zero(ahead | (std::uint64_t{1} << 40)));
    const unsigned width = zeros + order;
    if (width > 32) {
      fail();
      return 0;
    }
    position_ += zeros + 1;
    // Only a very long number needs a second look.
    const std::uint64_t rest = zeros + width < peeked_bits ? ahead >> (zeros + 1) : peek();
    position_ += width;
    return static_cast<std::uint32_t>((rest & low_bits(width)) + (low_bits(zeros) << order));
  }

  std::int32_t read_signed(unsigned order) { return unzigzag(read_number(order)); }

  void fail() { position_ = size_ * 8 + 1; }
  bool ok() const { return position_ <= size_ * 8; }

 private:
  std::size_t position_ = 0;
  std::size_t size_ = 0;
  std::vector<std::uint8_t> padded_ = std::vector<std::uint8_t>(sizeof(std::uint64_t));
};

}  // namespace laglab
