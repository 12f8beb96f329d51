#include "live/udp_socket.hpp"

#include <linux/sock_diag.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "live/socket.hpp"

namespace laglab {

namespace {

/// Some thousands of small datagrams. Linux cuts it down to net.core.rmem_max and wmem_max.
constexpr int buffer_bytes = 8 << 20;
/// Read in one call: enough to spread its cost, too few for a flood to hold up the timers.
constexpr std::size_t batch_size = 64;

/// Room for one call's datagrams, which all the sockets of a thread share.
struct Batch {
  struct Slot {
    NativeAddress from;
    iovec data;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> stamp;
  };
  /// More than UDP can carry, so none arrives cut.
  using Payload = std::array<std::uint8_t, 65'536>;

  std::array<mmsghdr, batch_size> messages{};
  std::array<Slot, batch_size> slots{};
  /// Left unset, so that only the pages that datagrams fill take memory.
  std::unique_ptr<Payload[]> payloads = std::make_unique_for_overwrite<Payload[]>(batch_size);

  Batch() {
    for (std::size_t index = 0; index < batch_size; ++index) prepare(index);
  }

  void prepare(std::size_t index) {
    Slot& slot = slots[index];
    slot.data = {payloads[index].data(), payloads[index].size()};
    messages[index].msg_hdr = {.msg_name = slot.from.get(),
                               .msg_namelen = slot.from.size,
                               .msg_iov = &slot.data,
                               .msg_iovlen = 1,
                               .msg_control = slot.stamp.data(),
                               .msg_controllen = slot.stamp.size()};
  }
};

/// The kernel stamps datagrams by the wall clock.
Time time_waited(const msghdr& message, Time wall_clock) {
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (header == nullptr) return {};
  timespec stamp{};
  std::memcpy(&stamp, CMSG_DATA(header), sizeof stamp);
  return std::max(Time{}, wall_clock - stamp.tv_sec * 1s - Time{stamp.tv_nsec});
}

}  // namespace

UdpSocket::UdpSocket(EventLoop& loop, Role role, const SocketAddress& address, Receiver on_packet)
    : loop_(loop),
      on_packet_(std::move(on_packet)),
      watch_(loop, (role == Role::bind ? open_listening : open_connected)(SOCK_DGRAM, address),
             [this](Readiness) { receive(); }) {
  set_socket_option(watch_.descriptor(), SOL_SOCKET, SO_RCVBUF, buffer_bytes);
  set_socket_option(watch_.descriptor(), SOL_SOCKET, SO_SNDBUF, buffer_bytes);
  set_socket_option(watch_.descriptor(), SOL_SOCKET, SO_TIMESTAMPNS, 1);
  watch_.want({.to_read = true});
}

bool UdpSocket::send_to(const SocketAddress& to, Bytes bytes) {
  NativeAddress native = to.native();
  return transmit(bytes, native.get(), native.size);
}

SocketAddress UdpSocket::local_address() const { return local_address_of(watch_.descriptor()); }

std::int64_t UdpSocket::kernel_drops() const {
  std::array<std::uint32_t, SK_MEMINFO_VARS> figures{};
  socklen_t size = sizeof figures;
  getsockopt(watch_.descriptor(), SOL_SOCKET, SO_MEMINFO, figures.data(), &size);
  return figures[SK_MEMINFO_DROPS];
}

bool UdpSocket::transmit(Bytes bytes, const sockaddr* to, socklen_t size) {
  const auto is_sent = [&] {
    return sendto(watch_.descriptor(), bytes.data(), bytes.size(), 0, to, size) >= 0;
  };
  if (is_sent()) return true;
  // The refusal was of an earlier datagram, and this one has not been tried.
  if (errno == ECONNREFUSED) {
    if (on_refused) on_refused();
    if (is_sent()) return true;
  }
  ++failed_sends_;
  return false;
}

void UdpSocket::receive() {
  thread_local Batch batch;
  const int count = recvmmsg(watch_.descriptor(), batch.messages.data(), batch_size, 0, nullptr);
  if (count < 0 && errno == ECONNREFUSED && on_refused) on_refused();
  // In this order, a pause between the two makes an arrival late, and never before its sending.
  const Time wall_clock = std::chrono::system_clock::now().time_since_epoch();
  const Time now = loop_.now();
  for (int index = 0; index < count; ++index) {
    const mmsghdr& message = batch.messages[index];
    last_arrival_ = std::max(last_arrival_, now - time_waited(message.msg_hdr, wall_clock));
    batch.prepare(index);
    on_packet_({SocketAddress::from(batch.slots[index].from.get()), last_arrival_,
                Bytes(batch.payloads[index].data(), message.msg_len)});
  }
}

}  // namespace laglab
