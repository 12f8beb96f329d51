// Bit streams, least significant bit first, with fixed-width and variable-width numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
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
  void clear() { position_ = unfinished_ = 0; }

  /// `value` has no bit set at or above `count`, which is at most 64.
  [[gnu::always_inline]] void write(std::uint64_t value, unsigned count) {
    const unsigned offset = position_ % 64;
    unfinished_ |= value << offset;
    if (offset + count >= 64) [[unlikely]] {
      store_unfinished();
      unfinished_ = (value >> 1) >> (63 - offset);
    }
    position_ += count;
  }

  [[gnu::always_inline]] void write_flag(bool flag) { write(flag ? 1 : 0, 1); }

  /// Exponential-Golomb: values under 2^order take order + 1 bits, and each doubling two more.
  [[gnu::always_inline]] void write_number(std::uint32_t value, unsigned order) {
    const std::uint64_t biased = value + (std::uint64_t{1} << order);
    const auto width = static_cast<unsigned>(63 - std::countl_zero(biased | 1));
    unsigned zeros = width - order;
    if (zeros + width >= 64) [[unlikely]]
      write_zeros(std::exchange(zeros, 0));
    write(((biased ^ (std::uint64_t{1} << width)) * 2 + 1) << zeros, zeros + width + 1);
  }

  [[gnu::always_inline]] void write_signed(std::int32_t value, unsigned order) {
    write_number(zigzag(value), order);
  }

  [[gnu::always_inline]] void append(const BitWriter& other) {
    for (std::size_t index = 0; index < other.position_ / 64; ++index)
      write(other.words_[index], 64);
    write(other.unfinished_, other.position_ % 64);
  }

  /// Takes back the last `count` bits.
  void drop(std::size_t count) {
    const bool leaves_word = count > position_ % 64;
    position_ -= count;
    unfinished_ = (leaves_word ? words_[position_ / 64] : unfinished_) & low_bits(position_ % 64);
  }

  void pad_to_byte() { write(0, (0U - position_) % 8); }

  std::size_t bit_count() const { return position_; }
  /// They last until the next write.
  Bytes bytes() {
    store_unfinished();
    return {reinterpret_cast<const std::uint8_t*>(words_.data()), (position_ + 7) / 8};
  }

 private:
  void store_unfinished() {
    if (position_ / 64 >= words_.size()) [[unlikely]]
      grow();
    words_[position_ / 64] = unfinished_;
  }
  [[gnu::cold]] void grow();
  [[gnu::cold]] void write_zeros(unsigned count);

  /// The last word is kept here, so most writes touch nothing else and a short run needs no memory.
  std::uint64_t unfinished_ = 0;
  std::size_t position_ = 0;
  std::vector<std::uint64_t> words_;
};

/// Reading past the end, or a malformed number, gives zeros and makes `ok` false for good, so a
/// parser checks once, before it uses what it read.
class BitReader {
 public:
  static constexpr unsigned widest_read = 56;

  /// Copies the bytes, so that whole words can be loaded right up to their end.
  void reset(Bytes bytes);

  /// Loads the next `widest_read` bits. Reads do so themselves when they run out, but a call before
  /// a short record spares the processor that surprise.
  [[gnu::always_inline]] void look_ahead() {
    std::memcpy(&ahead_, padded_.data() + std::min(position_ / 8, size_), sizeof ahead_);
    ahead_ >>= position_ % 8;
    ahead_until_ = position_ + widest_read;
  }

  /// `count` is at most `widest_read`.
  [[gnu::always_inline]] std::uint64_t read(unsigned count) {
    if (position_ + count > ahead_until_) [[unlikely]]
      look_ahead();
    const std::uint64_t value = ahead_ & low_bits(count);
    ahead_ >>= count;
    position_ += count;
    return value;
  }

  /// `count` is at most 64.
  std::uint64_t read_wide(unsigned count) {
    if (count <= widest_read) return read(count);
    const std::uint64_t low = read(count / 2);
    return low | (read(count - count / 2) << (count / 2));
  }

  [[gnu::always_inline]] bool read_flag() { return read(1) != 0; }

  [[gnu::always_inline]] std::uint32_t read_number(unsigned order) {
    unsigned zeros = zeros_ahead();
    if (position_ + zeros >= ahead_until_) [[unlikely]] {
      look_ahead();
      zeros = zeros_ahead();
    }
    const unsigned width = zeros + order;
    if (width > 32) [[unlikely]] {
      fail();
      return 0;
    }
    ahead_ >>= zeros + 1;
    position_ += zeros + 1;
    return static_cast<std::uint32_t>(read(width) + low_bits(width) - low_bits(order));
  }

  [[gnu::always_inline]] std::int32_t read_signed(unsigned order) {
    return unzigzag(read_number(order));
  }

  void fail() {
    position_ = size_ * 8 + 1;
    ahead_until_ = 0;
  }
  bool ok() const { return position_ <= size_ * 8; }

 private:
  unsigned zeros_ahead() const {
    return static_cast<unsigned>(std::countr_zero(ahead_ | (std::uint64_t{1} << 63)));
  }

  /// The bits from `position_` on, as far as `ahead_until_`.
  std::uint64_t ahead_ = 0;
  std::size_t ahead_until_ = 0;
  std::size_t position_ = 0;
  std::size_t size_ = 0;
  std::vector<std::uint8_t> padded_ = std::vector<std::uint8_t>(sizeof(std::uint64_t));
};

}  // namespace laglab
