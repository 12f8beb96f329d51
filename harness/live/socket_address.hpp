// An IPv4 or IPv6 address with a port, and how users spell one.
#pragma once

#include <sys/socket.h>

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace laglab {

/// The form that system calls take and fill.
struct NativeAddress {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
};

struct SocketAddress {
  bool is_ipv6 = false;
  /// IPv4 uses the first four.
  std::array<std::uint8_t, 16> host{};
  /// The interface of a link-local IPv6 address.
  std::uint32_t scope = 0;
  std::uint16_t port = 0;

  static SocketAddress from(const sockaddr* native);
  NativeAddress native() const;

  /// An IPv4 address that an IPv6 socket spelled as ::ffff:A.B.C.D, as IPv4; any other as it is.
  SocketAddress unmapped() const;
  /// 0.0.0.0 or [::], which stand for every address of this machine.
  bool is_wildcard() const;
  /// "127.0.0.1:7777" or "[::1]:7777".
  std::string text() const;

  auto operator<=>(const SocketAddress&) const = default;
};

/// Reads HOST:PORT, [IPV6]:PORT, or PORT and :PORT for loopback. A name gives its first IPv4
/// address if it has one. Port 0 asks for any free port. Throws an InputError that starts with
/// `option`.
SocketAddress resolve_address(std::string_view text, std::string_view option);

}  // namespace laglab
