#include "live/socket.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "metrics/errors.hpp"

namespace laglab {

namespace {

std::string cause_of(int error) {
  switch (error) {
    case EADDRINUSE:
      return "the port is in use; stop the program that has it, or choose another port";
    case EADDRNOTAVAIL: return "this machine has no such address, or no port left on it";
    case EMFILE: return "too many sockets are open; raise the limit with ulimit -n";
    default: return std::strerror(error);
  }
}

[[noreturn]] void give_up(int descriptor, std::string_view action, const SocketAddress& address) {
  const std::string cause = cause_of(errno);
  if (descriptor >= 0) close(descriptor);
  throw IoError(fmt::format("cannot {} {}: {}", action, address.text(), cause));
}

int open_socket(int type, const SocketAddress& address) {
  const int descriptor =
      socket(address.is_ipv6 ? AF_INET6 : AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (descriptor < 0) give_up(descriptor, "open a socket for", address);
  return descriptor;
}

}  // namespace

int open_listening(int type, const SocketAddress& local) {
  const int descriptor = open_socket(type, local);
  const bool is_stream = type == SOCK_STREAM;
  // Lets a restart take the port at once. For datagrams it would let two programs share the port.
  if (is_stream) set_socket_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
  NativeAddress native = local.native();
  if (bind(descriptor, native.get(), native.size) != 0 ||
      (is_stream && listen(descriptor, SOMAXCONN) != 0)) {
    give_up(descriptor, "listen on", local);
  }
  return descriptor;
}

int open_connected(int type, const SocketAddress& remote) {
  const int descriptor = open_socket(type, remote);
  NativeAddress native = remote.native();
  if (connect(descriptor, native.get(), native.size) != 0 && errno != EINPROGRESS) {
    give_up(descriptor, "reach", remote);
  }
  return descriptor;
}

SocketAddress local_address_of(int descriptor) {
  NativeAddress native;
  getsockname(descriptor, native.get(), &native.size);
  return SocketAddress::from(native.get());
}

void set_socket_option(int descriptor, int level, int option, int value) {
  setsockopt(descriptor, level, option, &value, sizeof value);
}

std::size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

}  // namespace laglab
