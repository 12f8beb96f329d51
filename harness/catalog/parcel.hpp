// Packs plain values into bytes, for another process of the same program to unpack.
#pragma once

#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace laglab {

/// One walk serves both ways. For a struct that is not trivially copyable, `Layout::members(each,
/// value)` calls `each(name, member)` for each of its members.
template <class Layout, bool Packs>
class Parcel {
 public:
  std::string packed;
  std::string_view unread;

  template <class Value>
  void operator()(const char* /*name*/, Value&& value, bool /*present*/ = true) {
    carry(value);
  }

  template <class Value>
  void carry(Value& value) {
    if constexpr (requires { requires std::is_reference_v<decltype(Value::value)>; }) {
      carry(value.value);
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      carry_bytes(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      carry(size);
      if constexpr (!Packs) value.resize(size);
      for (auto& item : value) carry(item);
    } else if constexpr (requires { value.second; }) {
      carry(value.first);
      carry(value.second);
    } else if constexpr (requires { value.use_count(); }) {
      carry_shared(value);
    } else {
      Layout::members(*this, value);
    }
  }

 private:
  template <class Value>
  void carry_shared(std::shared_ptr<const Value>& pointer) {
    bool is_set = pointer != nullptr;
    carry(is_set);
    if (!is_set) return;
    Value value = Packs ? *pointer : Value{};
    carry(value);
    if constexpr (!Packs) pointer = std::make_shared<const Value>(std::move(value));
  }

  void carry_bytes(void* bytes, std::size_t size) {
    if constexpr (Packs) {
      packed.append(static_cast<const char*>(bytes), size);
    } else {
      if (size > unread.size()) throw std::runtime_error("a worker's answer is cut short");
      std::memcpy(bytes, unread.data(), size);
      unread.remove_prefix(size);
    }
  }
};

template <class Layout = void, class Value>
std::string pack(Value value) {
  Parcel<Layout, true> parcel;
  parcel.carry(value);
  return std::move(parcel.packed);
}

template <class Value, class Layout = void>
Value unpack(std::string_view bytes) {
  Parcel<Layout, false> parcel{.unread = bytes};
  Value value{};
  parcel.carry(value);
  return value;
}

}  // namespace laglab
