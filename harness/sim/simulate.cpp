#include "sim/simulate.hpp"

#include "catalog/games.hpp"
#include "core/random.hpp"
#include "meters/detail_recorder.hpp"
#include "meters/room_meter.hpp"
#include "metrics/measure.hpp"
#include "netcode/authoritative/client/client.hpp"
#include "netcode/authoritative/server/room.hpp"
#include "sim/driver.hpp"
#include "sim/interrupt.hpp"
#include "sim/timeline.hpp"

namespace laglab {

namespace {

/// Short enough that the largest room heeds Ctrl-C promptly.
constexpr Time between_interrupt_checks = 250ms;

/// A server, its clients and their links, set up as a scenario says.
class Simulation {
 public:
  Simulation(const Scenario& scenario, std::uint64_t seed);

  RunResult run(const Watching& watching);

 private:
  struct Seat {
    ClientMeter& meter;
    Machine& machine;
    Wire& up;
    Wire& down;
    std::unique_ptr<Script> script;
  };

  std::shared_ptr<const Game> build_game(std::uint64_t level_seed) const;
  Tick report_span() const;
  void add_client(int index);
  void apply(const Timeline::Change& change);
  void play(const Watching& watching);

  const Scenario& scenario_;
  std::uint64_t seed_;
  std::uint64_t level_seed_;
  const GameKind& kind_;
  std::shared_ptr<const Game> game_;
  RoomFormat format_;
  RunState run_;
  RoomMeter meter_;
  Timeline timeline_;
  std::vector<Seat> seats_;
  Driver driver_;
  Machine& server_;
};

Simulation::Simulation(const Scenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      seed_(seed),
      level_seed_(scenario.level_seed.value_or(seed)),
      kind_(*find_game(scenario.game)),
      game_(build_game(level_seed_)),
      format_(game_->schema(), scenario.tick_rate, scenario.netcode),
      run_{.tick_rate = scenario.tick_rate, .warmup = scenario.warmup},
      meter_(run_, {format_.schema, report_span(), scenario.correction_threshold}),
      timeline_(scenario),
      driver_(run_),
      server_(driver_.add_machine({}, Time{})) {
  server_.endpoint = std::make_unique<Room>(RoomContext{
      format_, *game_, level_seed_, server_, meter_,
      [secrets = Random(stream_seed(seed, "secrets"))]() mutable { return secrets.next(); }});
  for (std::size_t index = 0; index < scenario.clients.size(); ++index) {
    add_client(static_cast<int>(index));
  }
}

std::shared_ptr<const Game> Simulation::build_game(std::uint64_t level_seed) const {
  return kind_.make({level_seed, scenario_.tick_rate, static_cast<int>(scenario_.clients.size()),
                     scenario_.level_size, scenario_.rules});
}

/// Long enough for a stalled client to wake and still be compared with what the server did.
Tick Simulation::report_span() const {
  return format_.history_ticks + scenario_.tick_rate.tick_at(scenario_.netcode.command_credit);
}

void Simulation::add_client(int index) {
  const ClientSpec& spec = scenario_.clients[index];
  // By name, so that adding a client anywhere in the list leaves the others' draws alone.
  const std::uint64_t seed = stream_seed(seed_, "client " + spec.name);
  Random machine_random(stream_seed(seed, "machine"));
  // Clocks start far apart, so netcode that compared them directly would show it.
  const LocalClock clock{from_seconds(1000 * machine_random.unit()), spec.clock_drift};
  const Time first_turn =
      from_seconds(to_seconds(scenario_.tick_rate.period()) * machine_random.unit());

  ClientMeter& meter = meter_.add_client(spec.name);
  Machine& machine = driver_.add_machine(clock, first_turn);
  Link up(timeline_.link_settings(index, Direction::up), stream_seed(seed, "up"));
  Link down(timeline_.link_settings(index, Direction::down), stream_seed(seed, "down"));
  seats_.push_back(
      {meter, machine, driver_.connect(machine, server_, {std::move(up), meter.up, index}),
       driver_.connect(server_, machine, {std::move(down), meter.down, server_address}),
       spec.script.empty()
           ? make_step_script(format_.schema.input, spec.steps, spec.loop)
           : find_script(kind_, spec.script)->make(*game_, stream_seed(seed, "script"))});

  // A level is immutable, so everybody who asks for the server's can share it.
  const LevelSource levels = [this](std::uint64_t level_seed) {
    return level_seed == level_seed_ ? game_ : build_game(level_seed);
  };
  machine.endpoint = std::make_unique<Client>(
      ClientContext{format_, machine, *seats_.back().script, meter},
      sound_client_parts(scenario_.netcode, levels), ClientIdentity{machine_random.next(), index});
}

void Simulation::apply(const Timeline::Change& change) {
  for (Recorder* recorder : run_.recorders)
    recorder->event_changed(change.index, run_.now, change.starts);
  for (const int client : change.event.clients) {
    Seat& seat = seats_[client];
    seat.up.link.configure(run_.now, timeline_.link_settings(client, Direction::up));
    seat.down.link.configure(run_.now, timeline_.link_settings(client, Direction::down));
    if (change.starts && change.event.action == Action::stall) {
      seat.machine.stall(run_.now + change.event.duration);
    }
  }
}

void Simulation::play(const Watching& watching) {
  while (run_.now < scenario_.duration) {
    if (interrupt_requested) throw Interrupted();
    while (timeline_.next_time() <= run_.now) apply(timeline_.take());
    const Time start = run_.now;
    driver_.run_until(
        std::min({timeline_.next_time(), start + between_interrupt_checks, scenario_.duration}));
    if (watching.advanced) watching.advanced(run_.now - start);
  }
  // What has arrived since a machine's last turn must not count as still awaited.
  server_.deliver(run_.now - 1ns);
  for (Seat& seat : seats_) {
    seat.machine.deliver(run_.now - 1ns);
    for (const Wire* wire : {&seat.up, &seat.down}) {
      wire->meter.check_balance(wire->link.in_flight());
    }
  }
}

RunResult Simulation::run(const Watching& watching) {
  std::optional<DetailRecorder> detail;
  if (watching.detail_steps > 0) {
    run_.recorders.push_back(&detail.emplace(
        DetailRecorder::Setup{watching.detail_steps, seats_.size(), scenario_.duration,
                              scenario_.warmup, scenario_.tick_rate}));
  }
  if (watching.recorder != nullptr) run_.recorders.push_back(watching.recorder);
  play(watching);

  RunResult result{.scenario = scenario_.name,
                   .file = scenario_.file,
                   .seed = seed_,
                   .params = scenario_.params,
                   .settings = scenario_.settings};
  meter_.finish(result);
  apply_gates(scenario_.gates, result);
  if (detail) {
    auto kept = std::make_shared<Detail>(detail->finish(result));
    kept->curves = measure_curves(meter_.tallies());
    result.detail = std::move(kept);
  }
  return result;
}

}  // namespace

RunResult simulate(const Scenario& scenario, std::uint64_t seed, const Watching& watching) {
  return Simulation(scenario, seed).run(watching);
}

}  // namespace laglab
