#include "live/host.hpp"

#include <utility>

namespace laglab {

namespace {

/// A server answers a real client on its next tick. Strangers must not hold numbers for longer.
constexpr Time stranger_patience = 250ms;
/// So that the server's own timeout has always come first.
constexpr Time timeout_margin = 2s;

}  // namespace

Host::Host(EventLoop& loop, const SocketAddress& address, std::size_t most_callers, Time timeout)
    : most_callers_(most_callers),
      timeout_(timeout + timeout_margin),
      socket_(loop, UdpSocket::Role::bind, address,
              [this](const UdpPacket& packet) { take(packet); }) {}

void Host::expect(const SocketAddress& caller) {
  numbers_[caller.unmapped()] = static_cast<Address>(callers_.size());
  callers_.push_back({caller, never});
}

void Host::take(const UdpPacket& packet) {
  ++counts_.received;
  const std::optional<Address> number = number_for(packet);
  if (!number || !doorstep_.leave(*number, packet.arrival, packet.bytes)) {
    ++counts_.overflowed;
    return;
  }
  Caller& caller = callers_[*number];
  caller.address = packet.from;
  caller.last_heard = std::max(caller.last_heard, packet.arrival);
  caller.unanswered += caller.is_answered ? 0 : 1;
}

std::optional<Address> Host::number_for(const UdpPacket& packet) {
  const SocketAddress from = packet.from.unmapped();
  if (const auto known = numbers_.find(from); known != numbers_.end()) return known->second;
  if (packet.arrival >= next_sweep_) free_numbers(packet.arrival);
  if (free_.empty()) {
    if (callers_.size() >= most_callers_) return std::nullopt;
    free_.push_back(static_cast<Address>(callers_.size()));
    callers_.emplace_back();
  }
  const Address number = free_.back();
  free_.pop_back();
  callers_[number] = {};
  return numbers_[from] = number;
}

void Host::free_numbers(Time now) {
  next_sweep_ = now + stranger_patience / 2;
  std::erase_if(numbers_, [&](const auto& entry) {
    Caller& caller = callers_[entry.second];
    if (now - caller.last_heard < (caller.is_answered ? timeout_ : stranger_patience)) return false;
    counts_.ignored += std::exchange(caller.unanswered, 0);
    free_.push_back(entry.second);
    return true;
  });
}

void Host::send(Address to, Bytes bytes) {
  if (static_cast<std::size_t>(to) >= callers_.size()) return;
  Caller& caller = callers_[to];
  counts_.callers += std::exchange(caller.is_answered, true) ? 0 : 1;
  caller.unanswered = 0;
  ++counts_.sent;
  socket_.send_to(caller.address, bytes);
}

Host::Counts Host::counts() const {
  Counts counts = counts_;
  for (const Caller& caller : callers_) counts.ignored += caller.unanswered;
  return counts;
}

}  // namespace laglab
