#include "net/flight_queue.hpp"

#include <algorithm>
#include <bit>

namespace laglab {

void FlightQueue::add(const Fate& fate, Bytes bytes) {
  const std::size_t packet = store(fate, bytes);
  if (fate.held) {
    held_.add({fate.arrival + longest_hold, tickets_issued_++, packet});
  } else {
    flying_.add({fate.arrival, tickets_issued_++, packet});
    if (!held_.empty()) release_held(fate.arrival);
  }
  find_next_arrival();
}

Delivery FlightQueue::take() {
  Timetable& table = held_is_first() ? held_ : flying_;
  const Ticket ticket = table.first();
  Packet& packet = packets_[ticket.packet];
  const bool is_copy = !packet.owes_original;
  (is_copy ? packet.owes_copy : packet.owes_original) = false;
  if (!packet.owes_copy) {
    unused_.push_back(ticket.packet);
    table.remove_first();
    find_next_arrival();
  }
  return {packet.sequence, packet.sent, ticket.arrival, is_copy, packet.corrupted, packet.bytes};
}

std::int64_t FlightQueue::deliveries_owed() const {
  std::int64_t owed = 0;
  for (const Timetable* table : {&flying_, &held_}) {
    for (std::size_t index = 0; index < table->size(); ++index) {
      const Packet& packet = packets_[(*table)[index].packet];
      owed += (packet.owes_original ? 1 : 0) + (packet.owes_copy ? 1 : 0);
    }
  }
  return owed;
}

void FlightQueue::trim() {
  if (size() == 0) *this = {};
  for (const std::size_t index : unused_) packets_[index].bytes.clear();
  for (Packet& packet : packets_) packet.bytes.shrink_to_fit();
}

std::size_t FlightQueue::store(const Fate& fate, Bytes bytes) {
  if (unused_.empty()) {
    unused_.push_back(packets_.size());
    packets_.emplace_back();
  }
  const std::size_t index = unused_.back();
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

void FlightQueue::release_held(Time passed) {
  for (; !held_.empty(); held_.remove_first()) {
    const Ticket& ticket = held_.first();
    const Time arrival = std::clamp(passed, ticket.arrival - longest_hold, ticket.arrival);
    flying_.add({arrival, tickets_issued_++, ticket.packet});
  }
}

}  // namespace laglab
