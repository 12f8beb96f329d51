#include "sim/stage.hpp"

#include <numeric>

#include "core/random.hpp"

namespace laglab {

namespace {

/// A shorter batch seldom holds two turns, and a longer one gains nothing more.
constexpr Time shortest_batch = 1ms;
constexpr Time longest_batch = 100ms;

/// No datagram crosses the link faster. It is 0 where that is not plain from the settings.
Time least_delay(const LinkSettings& link) {
  const bool has_floor = link.jitter == Time{} || link.distribution == DelayShape::uniform;
  return has_floor && link.transport == Transport::udp && link.netem == NetemSettings{}
             ? link.latency - link.jitter
             : Time{};
}

/// Peers wait for each other, so nobody is in step while any player has a fault.
std::vector<int> held_up_by(const Event& event, const Scenario& scenario, const Cast& cast) {
  const auto watches = [&](int client) { return scenario.clients[client].spectator; };
  if (cast.has_server() || std::ranges::all_of(event.clients, watches)) return event.clients;
  std::vector<int> everybody(scenario.clients.size());
  std::iota(everybody.begin(), everybody.end(), 0);
  return everybody;
}

}  // namespace

Stage::Stage(const Props& props, RunState& run, RoomMeter& meter, Cast& cast)
    : props_(props),
      run_(run),
      meter_(meter),
      cast_(cast),
      timeline_(props.scenario),
      driver_(run) {
  if (cast.has_server()) {
    server_ = &driver_.add_machine({}, Time{});
    server_->endpoint = &cast.make_server(*server_);
  }
  for (int index = 0; index < std::ssize(props.scenario.clients); ++index) {
    Machine& machine = seats_.emplace_back(Seat{add_client_machine(index)}).machine;
    if (server_ != nullptr) join_to_server(index);
    for (int other = 0; server_ == nullptr && other < index; ++other) {
      join_peers(index, other);
      join_peers(other, index);
    }
    machine.endpoint = &cast.make_client(index, machine);
  }
}

Machine& Stage::add_client_machine(int index) {
  const ClientSpec& spec = props_.scenario.clients[index];
  Random random(props_.seed_of(index, "machine"));
  // Clocks start far apart, so netcode that compared them directly would show it.
  const LocalClock clock{from_seconds(1000 * random.unit()), spec.clock_drift};
  // Time sync brings peers into phase anyway.
  const double phase = spec.tick_phase.value_or(server_ != nullptr ? random.unit() : 0);
  return driver_.add_machine(clock,
                             spec.join + from_seconds(to_seconds(run_.tick_rate.period()) * phase));
}

void Stage::join_to_server(int index) {
  Seat& seat = seats_[index];
  ClientMeter& meter = meter_.client(index);
  for (const Direction direction : {Direction::up, Direction::down}) {
    const bool up = direction == Direction::up;
    const auto settings = [=, this] { return timeline_.link_settings(index, direction); };
    Link link(settings(), props_.seed_of(index, up ? "up" : "down"));
    seat.routes.push_back({up ? driver_.connect(seat.machine, *server_, server_address,
                                                {std::move(link), meter.up, index})
                              : driver_.connect(*server_, seat.machine, index,
                                                {std::move(link), meter.down, server_address}),
                           settings});
  }
}

void Stage::join_peers(int from, int to) {
  // Our own spectators talk only to players.
  if (is_of_peers(props_.scenario.model) && props_.seat_of(from) == no_slot &&
      props_.seat_of(to) == no_slot)
    return;
  const auto settings = [=, this] { return timeline_.link_between(from, to); };
  Link link(settings(), props_.seed_of(from, "to " + props_.scenario.clients[to].name));
  LinkMeter& up = peer_meters_.emplace_back(meter_.client(from).subject, Direction::up);
  LinkMeter& down = peer_meters_.emplace_back(meter_.client(to).subject, Direction::down);
  Wire& wire = driver_.connect(seats_[from].machine, seats_[to].machine, to,
                               {std::move(link), up, from, &down});
  for (const int end : {from, to}) seats_[end].routes.push_back({wire, settings});
}

void Stage::apply(const Timeline::Change& change) {
  const auto& [index, event, starts] = change;
  for (Recorder* recorder : run_.recorders) recorder->event_changed(index, run_.now, starts);
  for (const int client : event.clients) {
    for (const Route& route : seats_[client].routes)
      route.wire.link.configure(run_.now, route.settings());
    if (starts && event.action == Action::stall)
      seats_[client].machine.stall(run_.now + event.duration);
  }
  apply_to_server(event, starts);
  cast_.act(event, starts);
  if (event.length() == never) return;
  for (const int client : held_up_by(event, props_.scenario, cast_)) {
    RecoveryMeter& recovery = meter_.client(client).recovery;
    starts ? recovery.fault_began() : recovery.fault_ended();
  }
  if (starts || event.action != Action::disconnect) return;
  for (const int client : event.clients) driver_.rouse(seats_[client].machine);
}

void Stage::apply_to_server(const Event& event, bool starts) {
  if (event.action == Action::stall_server && starts) server_->stall(run_.now + event.duration);
  if (event.action != Action::restart_server) return;
  server_->switch_off();
  downtimes_ += starts ? 1 : -1;
  if (downtimes_ > 0) return;
  meter_.server_restarted();
  server_->switch_on(cast_.make_server(*server_));
  driver_.rouse(*server_);
}

Time Stage::lookahead() const {
  Time least = longest_batch;
  for (const Seat& seat : seats_) {
    for (const Route& route : seat.routes) least = std::min(least, least_delay(route.settings()));
  }
  return least;
}

void Stage::play_until(Time end) {
  while (run_.now < end) {
    while (timeline_.next_time() <= run_.now) apply(timeline_.take());
    const Time until = std::min(timeline_.next_time(), end);
    const Time span = cast_.gains_by_batches() ? lookahead() : Time{};
    if (span < shortest_batch) driver_.run_until(until);
    while (run_.now < until)
      cast_.batch([&] { driver_.run_until(std::min(run_.now + span, until)); });
  }
}

void Stage::close() {
  if (server_ != nullptr) server_->deliver(run_.now - 1ns);
  for (const Seat& seat : seats_) seat.machine.deliver(run_.now - 1ns);
  for (const Seat& seat : seats_) {
    for (const Route& route : seat.routes)
      route.wire.meter.check_balance(route.wire.link.in_flight());
  }
}

}  // namespace laglab
