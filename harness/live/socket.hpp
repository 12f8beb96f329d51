// Opening sockets, with errors that say what to do.
#pragma once

#include <cstddef>

#include "live/socket_address.hpp"

namespace laglab {

// `type` is SOCK_DGRAM or SOCK_STREAM. Each gives a descriptor that never blocks, or throws
// IoError.

int open_listening(int type, const SocketAddress& local);
/// A stream may still be connecting.
int open_connected(int type, const SocketAddress& remote);

SocketAddress local_address_of(int descriptor);
void set_socket_option(int descriptor, int level, int option, int value);

/// Raises the limit on open files as far as a user may, and returns it. The usual 1,024 is too few
/// for a socket a client.
std::size_t raise_descriptor_limit();

}  // namespace laglab
