#include "net/flight_queue.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace laglab {

void FlightQueue::add(const Fate& fate, Bytes bytes) {
  const std::uint32_t packet = store(fate, bytes);
  if (fate.held) {
    issue(held_, fate.arrival + longest_hold, packet);
  } else {
    issue(flying_, fate.arrival, packet);
    release_held(fate.arrival);
  }
  find_next_arrival();
}

Delivery FlightQueue::take() {
  Heap& heap = held_is_first() ? held_ : flying_;
  const Ticket ticket = heap.front();
  Packet& packet = packets_[ticket.packet];
  const bool is_copy = !packet.owes_original;
  (is_copy ? packet.owes_copy : packet.owes_original) = false;
  if (!packet.owes_copy) {
    unused_.push_back(ticket.packet);
    drop_first(heap);
    find_next_arrival();
  }
  return {packet.sequence, packet.sent, ticket.arrival, is_copy, packet.corrupted, packet.bytes};
}

std::int64_t FlightQueue::deliveries_owed() const {
  std::int64_t owed = 0;
  for (const Heap* heap : {&flying_, &held_}) {
    for (const Ticket& ticket : *heap) {
      const Packet& packet = packets_[ticket.packet];
      owed += (packet.owes_original ? 1 : 0) + (packet.owes_copy ? 1 : 0);
    }
  }
  return owed;
}

std::uint32_t FlightQueue::store(const Fate& fate, Bytes bytes) {
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(packets_.size()));
    packets_.emplace_back();
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();

  Packet& packet = packets_[index];
  // Growing in doublings lets a buffer settle after a few datagrams of varying size.
  if (bytes.size() > packet.bytes.capacity()) packet.bytes.reserve(std::bit_ceil(bytes.size()));
  packet.bytes.assign(bytes.begin(), bytes.end());
  if (fate.flipped_bit) {
    packet.bytes[*fate.flipped_bit / 8] ^= static_cast<std::uint8_t>(1U << (*fate.flipped_bit % 8));
  }
  packet.sequence = fate.sequence;
  packet.sent = fate.sent;
  packet.corrupted = fate.flipped_bit.has_value();
  packet.owes_original = true;
  packet.owes_copy = fate.duplicated;
  return index;
}

void FlightQueue::issue(Heap& heap, Time arrival, std::uint32_t packet) {
  heap.push_back({arrival, tickets_issued_++, packet});
  std::push_heap(heap.begin(), heap.end(), std::greater{});
}

void FlightQueue::drop_first(Heap& heap) {
  std::pop_heap(heap.begin(), heap.end(), std::greater{});
  heap.pop_back();
}

void FlightQueue::release_held(Time passed) {
  while (!held_.empty()) {
    const Ticket ticket = held_.front();
    drop_first(held_);
    issue(flying_, std::clamp(passed, ticket.arrival - longest_hold, ticket.arrival),
          ticket.packet);
  }
}

void FlightQueue::find_next_arrival() {
  const Heap& heap = held_is_first() ? held_ : flying_;
  next_arrival_ = heap.empty() ? never : heap.front().arrival;
}

}  // namespace laglab
