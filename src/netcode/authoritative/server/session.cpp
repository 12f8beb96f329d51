#include "netcode/authoritative/server/session.hpp"

namespace laglab {

namespace {

/// An honest client's messages may all be doubled on the way, and its clock may run fast.
constexpr int message_allowance = 3;
/// Longer than a client remembers a spike, and then takes to give the delay back.
constexpr Time staleness_memory = 15s;

}  // namespace

Connection::Connection(const RoomFormat& room_format, std::uint64_t salt, const Hello& hello)
    : format(room_format),
      channel(salt, format.mtu,
              format.settings.safeguards ? largest_client_message : Channel::largest_message),
      // What an outage held up may all come at once.
      messages(format.settings.input_rate.period() / message_allowance,
               format.settings.timeout / 2),
      snapshots(format),
      frame_period_(1us * hello.frame_period),
      staleness_(staleness_memory) {}

void Connection::acknowledge(const InputHeader& header, Time arrival) {
  if (header.events) events.acknowledge(*header.events);
  if (!header.snapshot_age) return;
  const std::int64_t number = format.snapshots.beat_at(header.newest) - *header.snapshot_age;
  if (number < 0 || number > format.snapshots.beat_at(format.tick_rate.tick_at(arrival))) return;
  const Time sent = format.tick_rate.time_of(format.snapshots.tick_of(number));
  snapshots.acknowledge(number);
  backoff.acknowledged(sent, arrival);
  staleness_.add(arrival, format.tick_rate.time_of(header.newest) - sent);
}

std::span<const EntityId> Connection::drawn_in(const Sight& sight) {
  const View* to = snapshots.sent_on(sight.to);
  const View* from =
      sight.moment >= sight.to * Sight::steps_a_tick ? to : snapshots.sent_on(sight.from);
  if (from == nullptr || to == nullptr) return visible;
  drawn_.clear();
  View::Cursor earlier(format, *from);
  for (View::Cursor later(format, *to); !later.done(); later.next()) {
    if (!earlier.seek(later.id()).empty()) drawn_.push_back(later.id());
  }
  return drawn_;
}

Time Connection::honest_age() const {
  // A client that has acknowledged no snapshot has had nothing to aim at.
  if (staleness_.value() == -never) return {};
  // The peak already holds one interval between snapshots, and the worst jitter and loss.
  const Time interpolation =
      format.settings.interpolation_delay.value_or(least_interpolation_margin);
  // Messages sample the staleness, so its true peak may fall between two of them.
  const Time unsampled =
      format.tick_rate.time_of(format.input_messages.longest_gap()) + format.tick_rate.period() / 4;
  return staleness_.value() + interpolation + frame_period_ + unsampled;
}

}  // namespace laglab
