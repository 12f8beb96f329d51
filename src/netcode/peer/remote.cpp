#include "netcode/peer/remote.hpp"

#include <cmath>

namespace laglab::peer {

namespace {

/// Averages jitter over about 8 messages.
constexpr double smoothing = 0.125;
/// A lead is closed over this many ticks, and three more for each tick of latency. Any faster, and
/// peers would overshoot on news that is a trip and an average old.
constexpr double least_settling_ticks = 20;
/// Within this many steps only one of two peers moves, or they would step over each other for ever.
constexpr double fine_steps = 4;
/// The most input delay spent on jitter and loss: past this, a short wait hurts less.
constexpr Time most_tail = 250ms;

}  // namespace

Remote::Remote(const PeerContext& context, Address at)
    : address(at),
      slot(context.lobby.slots[at]),
      channel(context.make_channel()),
      context_(context) {}

void Remote::take(const Header& header, Time arrival, std::int64_t position,
                  const Ring<Time>& made_at, const TurnClock& clock) {
  if (header.acknowledged > acknowledged_) measure_round_trip(header, arrival, made_at, clock);
  confirmed = std::max(confirmed, header.confirmed.value_or(0));
  if (!unchecked) unchecked = header.checksum;

  // Each side's advantage is the latency plus its own lead.
  advantage_ = position - header.frame * steps_a_tick;
  if (!header.advantage || arrival < unsettled_until_) return;
  lead_ += smoothing * (static_cast<double>(*advantage_ - *header.advantage) / 2 - lead_);
  latency_ += smoothing * (static_cast<double>(*advantage_ + *header.advantage) / 2 - latency_);
}

void Remote::measure_round_trip(const Header& header, Time arrival, const Ring<Time>& made_at,
                                const TurnClock& clock) {
  const Time answered = arrival - clock.span_of(header.held);
  const Time round_trip = std::max(Time{}, answered - made_at[header.acknowledged - 1]);
  context_.observer.measured_round_trip(round_trip);
  if (round_trip_) {
    round_trip_->add(arrival, round_trip);
    // An input that had to wait for a later message to carry it took that much longer.
    round_trip_->add_worst(arrival, answered - made_at[acknowledged_]);
  } else {
    round_trip_.emplace(arrival, round_trip, context_.lobby.tick_rate.period() / 2);
  }
  acknowledged_ = header.acknowledged;
}

Header Remote::header(Time now, const TurnClock& clock) const {
  return {.first = acknowledged_,
          .held = std::min<std::int64_t>(clock.steps_in(now - last_input), INT32_MAX),
          .advantage = advantage_};
}

double Remote::stretch(bool leads_the_fine_tuning) const {
  if (leads_the_fine_tuning && std::abs(lead_) < fine_steps) return 0;
  return lead_ / (least_settling_ticks + 3 * std::max(0.0, latency_) / steps_a_tick);
}

void Remote::note_wait(Time now) {
  lead_ = 0;
  unsettled_until_ =
      now + 2 * context_.lobby.tick_rate.period() + (round_trip_ ? round_trip_->usual(now) : 1s);
}

Tick Remote::ticks_needed(Time now) const {
  if (!round_trip_) return 0;
  const Rate rate = context_.lobby.tick_rate;
  const Time needed = round_trip_->usual(now) / 2 + std::min(round_trip_->tail(), most_tail);
  // Time sync keeps peers level only to within a part of a tick.
  return rate.ticks_covering(std::max(Time{}, needed) + rate.period() / 4);
}

}  // namespace laglab::peer
