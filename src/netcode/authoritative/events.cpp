#include "netcode/authoritative/events.hpp"

#include <utility>

#include "wire/transfer.hpp"

namespace laglab {

namespace {

/// Seconds of the busiest fight. A client that is further behind has no use for the oldest.
constexpr std::size_t most_waiting = 1024;
/// More than an event and the checksum take.
constexpr std::size_t closing_bytes = 16;

struct EventsHeader {
  std::int64_t first = 0;
  /// Of the first event. A reader sets this to its guess beforehand.
  Tick tick = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.number(first, 10);
    stream.wrapped(tick, 32);
  }
};

struct WireEvent {
  std::int64_t kind = 0;
  std::int64_t ticks_on = 0;
  std::int64_t shooter = 0;
  std::int64_t victim = 0;
  std::int64_t detail = 0;

  template <class Stream>
  void transfer(Stream& stream) {
    stream.number(kind, 0);
    stream.number(ticks_on, 0);
    stream.number(shooter, 3);
    if (kind != 0) stream.number(victim, 3);
    stream.number(detail, 1);
  }
};

}  // namespace

void EventWriter::add(const GameEvent& event) {
  if (waiting_.size() == most_waiting) acknowledge(first_ + 1);
  waiting_.push_back(event);
}

void EventWriter::acknowledge(std::int64_t count) {
  for (; first_ < count && !waiting_.empty(); ++first_) waiting_.pop_front();
}

std::int64_t EventWriter::write(BitWriter& writer, std::size_t bytes) const {
  Tick tick = waiting_.front().tick;
  write_message(writer, EventsHeader{first_, tick});
  std::size_t count = 0;
  for (bool more = true; more;) {
    const GameEvent& event = waiting_[count++];
    write_message(writer, WireEvent{static_cast<std::int64_t>(event.kind), event.tick - tick,
                                    event.shooter, event.victim, event.detail});
    tick = event.tick;
    more = count < waiting_.size() && writer.bytes().size() + closing_bytes <= bytes;
    writer.write_flag(more);
  }
  return first_ + static_cast<std::int64_t>(count);
}

void EventReader::read(BitReader& reader, Tick guessed_tick, ClientObserver& observer) {
  EventsHeader header{.tick = guessed_tick};
  if (!read_message(reader, header)) return;
  owes_acknowledgement_ = true;
  Tick tick = header.tick;
  std::int64_t number = header.first;
  do {
    WireEvent event;
    if (!read_message(reader, event)) return;
    tick += event.ticks_on;
    if (number++ < next_) continue;
    next_ = number;
    observer.event_taken({static_cast<GameEvent::Kind>(event.kind), tick,
                          static_cast<Slot>(event.shooter), static_cast<Slot>(event.victim),
                          static_cast<int>(event.detail)});
  } while (reader.read_flag());
}

std::optional<std::int64_t> EventReader::take_acknowledgement() {
  // If it is lost the events come again, and are acknowledged again.
  if (!std::exchange(owes_acknowledgement_, false)) return std::nullopt;
  return next_;
}

}  // namespace laglab
