#include "cast/cast.hpp"

#include "cast/authoritative_cast.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

std::unique_ptr<Cast> make_cast(const Production& production) {
  return make_authoritative_cast(production);
}

MeterSetup meter_setup(const Props& props) {
  const Scenario& scenario = props.scenario;
  // Long enough for a stalled client to wake and still be compared with what the server did.
  const Tick span = history_ticks_for(scenario.tick_rate, scenario.netcode) +
                    scenario.tick_rate.tick_at(scenario.netcode.command_credit);
  return {props.game->schema(), span, scenario.correction_threshold, props.game->weapons(),
          props.game.get()};
}

void add_clients(const Scenario& scenario, RoomMeter& meter) {
  for (const ClientSpec& spec : scenario.clients) {
    Subject& subject = meter.add_client(spec.name).subject;
    subject.is_spectator = spec.spectator;
    subject.cheats = spec.cheat != Cheat::none;
    subject.joins = spec.join;
    subject.clock_drift = spec.clock_drift;
  }
}

}  // namespace laglab
