#include "net/flight_queue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace laglab {

std::size_t FlightQueue::add(Fate fate, Bytes bytes) {
  const std::size_t place = store(bytes);
  Packet& packet = packets_[place];
  packet.delivery.sequence = fate.sequence;
  packet.delivery.sent = fate.sent;
  packet.delivery.corrupted = false;
  packet.owes_original = true;
  packet.owes_copy = fate.duplicated;
  ++size_;
  if (fate.held) [[unlikely]] {
    held_.add({fate.arrival + longest_hold, tickets_issued_++, place});
  } else {
    flying_.add({fate.arrival, tickets_issued_++, place});
    next_arrival_ = std::min(next_arrival_, fate.arrival);
    if (held_.empty()) return place;
    release_held(fate.arrival);
  }
  find_next_arrival();
  return place;
}

void FlightQueue::corrupt(std::size_t place, std::uint32_t bit) {
  packets_[place].buffer[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
  packets_[place].delivery.corrupted = true;
}

const Delivery& FlightQueue::take() {
  Timetable& table = held_is_first() ? held_ : flying_;
  const std::size_t place = table.first().holder;
  Packet& packet = packets_[place];
  packet.delivery.arrival = next_arrival_;
  packet.delivery.is_copy = !packet.owes_original;
  if (std::exchange(packet.owes_original, false) && packet.owes_copy) return packet.delivery;
  packet.owes_copy = false;
  packet.next_unused = std::exchange(first_unused_, place);
  --size_;
  table.remove_first();
  find_next_arrival();
  return packet.delivery;
}

std::int64_t FlightQueue::deliveries_owed() const {
  std::int64_t owed = 0;
  for (const Timetable* table : {&flying_, &held_}) {
    for (std::size_t index = 0; index < table->size(); ++index) {
      const Packet& packet = packets_[(*table)[index].holder];
      owed += (packet.owes_original ? 1 : 0) + (packet.owes_copy ? 1 : 0);
    }
  }
  return owed;
}

void FlightQueue::trim() {
  if (size() == 0) *this = {};
  for (Packet& packet : packets_) {
    packet.buffer.resize(packet.owes_original || packet.owes_copy ? packet.delivery.bytes.size()
                                                                  : 0);
    packet.buffer.shrink_to_fit();
    packet.delivery.bytes = packet.buffer;
  }
}

std::size_t FlightQueue::store(Bytes bytes) {
  if (first_unused_ == no_place) [[unlikely]] {
    first_unused_ = packets_.size();
    packets_.emplace_back();
  }
  Packet& packet = packets_[first_unused_];
  // Growing in doublings lets a buffer settle after a few datagrams of varying size.
  if (bytes.size() > packet.buffer.size()) [[unlikely]]
    packet.buffer.resize(std::bit_ceil(bytes.size()));
  std::copy(bytes.begin(), bytes.end(), packet.buffer.begin());
  packet.delivery.bytes = {packet.buffer.data(), bytes.size()};
  return std::exchange(first_unused_, packet.next_unused);
}

void FlightQueue::release_held(Time passed) {
  for (; !held_.empty(); held_.remove_first()) {
    const Ticket& ticket = held_.first();
    const Time arrival = std::clamp(passed, ticket.time - longest_hold, ticket.time);
    flying_.add({arrival, tickets_issued_++, ticket.holder});
  }
}

}  // namespace laglab
