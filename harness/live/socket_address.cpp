#include "live/socket_address.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

constexpr std::array<std::uint8_t, 12> mapped_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

SocketAddress resolve_host(const std::string& host, const std::string& place) {
  const addrinfo hints{.ai_socktype = SOCK_DGRAM};
  addrinfo* first = nullptr;
  if (const int status = getaddrinfo(host.c_str(), nullptr, &hints, &first); status != 0) {
    throw InputError(
        fmt::format("{}: cannot find the host '{}' ({})", place, host, gai_strerror(status)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
  // Most game servers listen on IPv4 alone, though `localhost` often names ::1 first.
  for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
    if (each->ai_family == AF_INET) return SocketAddress::from(each->ai_addr);
  }
  return SocketAddress::from(first->ai_addr);
}

}  // namespace

SocketAddress SocketAddress::from(const sockaddr* native) {
  SocketAddress address{.is_ipv6 = native->sa_family == AF_INET6};
  if (address.is_ipv6) {
    const auto* six = reinterpret_cast<const sockaddr_in6*>(native);
    std::memcpy(address.host.data(), &six->sin6_addr, sizeof six->sin6_addr);
    address.scope = six->sin6_scope_id;
    address.port = ntohs(six->sin6_port);
  } else {
    const auto* four = reinterpret_cast<const sockaddr_in*>(native);
    std::memcpy(address.host.data(), &four->sin_addr, sizeof four->sin_addr);
    address.port = ntohs(four->sin_port);
  }
  return address;
}

NativeAddress SocketAddress::native() const {
  NativeAddress native;
  const auto store = [&](const auto& address) {
    std::memcpy(&native.storage, &address, sizeof address);
    native.size = sizeof address;
  };
  if (is_ipv6) {
    sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_scope_id = scope};
    std::memcpy(&six.sin6_addr, host.data(), sizeof six.sin6_addr);
    store(six);
  } else {
    sockaddr_in four{.sin_family = AF_INET, .sin_port = htons(port)};
    std::memcpy(&four.sin_addr, host.data(), sizeof four.sin_addr);
    store(four);
  }
  return native;
}

SocketAddress SocketAddress::unmapped() const {
  if (!is_ipv6 || !std::equal(mapped_prefix.begin(), mapped_prefix.end(), host.begin())) {
    return *this;
  }
  return {.host = {host[12], host[13], host[14], host[15]}, .port = port};
}

bool SocketAddress::is_wildcard() const { return unmapped().host == decltype(host){}; }

std::string SocketAddress::text() const {
  const SocketAddress plain = unmapped();
  NativeAddress address = plain.native();
  std::array<char, NI_MAXHOST> name{};
  getnameinfo(address.get(), address.size, name.data(), name.size(), nullptr, 0, NI_NUMERICHOST);
  return plain.is_ipv6 ? fmt::format("[{}]:{}", name.data(), port)
                       : fmt::format("{}:{}", name.data(), port);
}

SocketAddress resolve_address(std::string_view text, std::string_view option) {
  const std::string place = fmt::format("{} {}", option, text);
  const std::size_t colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const std::string_view digits = text.substr(colon + 1);

  std::uint16_t port = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, port);
  const bool is_bracketed = host.size() > 2 && host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);
  if (parsed.ec != std::errc{} || parsed.ptr != end ||
      host.find_first_of(is_bracketed ? "/[]" : "/[]:") != std::string_view::npos) {
    throw InputError(place +
                     ": expected HOST:PORT with a port up to 65535, such as 127.0.0.1:7777, "
                     "[::1]:7777, or 7777 for loopback");
  }
  SocketAddress address =
      resolve_host(host.empty() ? "127.0.0.1" : std::string(host), place).unmapped();
  address.port = port;
  return address;
}

}  // namespace laglab
