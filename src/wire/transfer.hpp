// Two streams with the same verbs, so that one `transfer` function both writes and reads a message.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "wire/bits.hpp"

namespace laglab {

struct WriteStream {
  BitWriter& bits;

  template <class Plain>
  void whole(const Plain& value) {
    std::uint64_t raw = 0;
    std::memcpy(&raw, &value, sizeof value);
    bits.write(raw, sizeof value * 8);
  }
  [[gnu::always_inline]] void flag(bool value) { bits.write_flag(value); }
  /// Not negative, and usually under 2^order.
  [[gnu::always_inline]] void number(std::int64_t value, unsigned order) {
    bits.write_number(static_cast<std::uint32_t>(value), order);
  }
  /// Near `from`, which both ends know.
  [[gnu::always_inline]] void offset(std::int64_t value, std::int64_t from, unsigned order) {
    bits.write_signed(static_cast<std::int32_t>(value - from), order);
  }
  /// Only the low bits travel; the reader's `value` holds its guess.
  [[gnu::always_inline]] void wrapped(std::int64_t value, unsigned count) {
    bits.write(value & low_bits(count), count);
  }

  template <class Value>
  bool present(const std::optional<Value>& value) {
    bits.write_flag(value.has_value());
    return value.has_value();
  }
};

struct ReadStream {
  BitReader& bits;

  template <class Plain>
  void whole(Plain& value) {
    const std::uint64_t raw = bits.read_wide(sizeof value * 8);
    std::memcpy(static_cast<void*>(&value), &raw, sizeof value);
  }
  [[gnu::always_inline]] void flag(bool& value) { value = bits.read_flag(); }
  [[gnu::always_inline]] void number(std::int64_t& value, unsigned order) {
    value = bits.read_number(order);
  }
  [[gnu::always_inline]] void offset(std::int64_t& value, std::int64_t from, unsigned order) {
    value = from + bits.read_signed(order);
  }
  [[gnu::always_inline]] void wrapped(std::int64_t& value, unsigned count) {
    value = unwrap(bits.read(count), count, value);
  }

  template <class Value>
  bool present(std::optional<Value>& value) {
    value.reset();
    if (bits.read_flag()) value.emplace();
    return value.has_value();
  }
};

/// `known` is whatever else the message's `transfer` takes, which both ends know.
template <class Message, class... Known>
void write_message(BitWriter& writer, Message message, Known... known) {
  WriteStream stream{writer};
  message.transfer(stream, known...);
}

template <class Message, class... Known>
bool read_message(BitReader& reader, Message& message, Known... known) {
  ReadStream stream{reader};
  message.transfer(stream, known...);
  return reader.ok();
}

}  // namespace laglab
