#include "cast/cast.hpp"

#include "cast/authoritative_cast.hpp"
#include "cast/foreign/foreign_cast.hpp"
#include "cast/peer_cast.hpp"
#include "netcode/authoritative/room_format.hpp"
#include "netcode/channel.hpp"

namespace laglab {

std::unique_ptr<Cast> make_cast(const Production& production) {
  if (production.props.scenario.model == Model::foreign) return make_foreign_cast(production);
  return is_of_peers(production.props.scenario.model) ? make_peer_cast(production)
                                                      : make_authoritative_cast(production);
}

int fitting_mtu(const Scenario& scenario) {
  if (scenario.netcode.mtu) return *scenario.netcode.mtu;
  int fitting = safe_mtu;
  for (const ClientSpec& client : scenario.clients) {
    for (const Direction direction : {Direction::up, Direction::down}) {
      const int mtu = client.network.patch(direction).mtu.value_or(
          scenario.network.patch(direction).mtu.value_or(0));
      if (mtu > 0) fitting = std::clamp(mtu, Channel::least_mtu, fitting);
    }
  }
  return fitting;
}

MeterSetup meter_setup(const Props& props) {
  const Scenario& scenario = props.scenario;
  // Nothing says how far apart a user's two ends may be, so allow twice a bad outage.
  if (props.reported_schema)
    return {*props.reported_schema, scenario.tick_rate.tick_at(8s), scenario.correction_threshold};
  // Long enough for a stalled client to wake, or a frame to be drawn, and still be compared with
  // what the server did.
  const NetcodeSettings& netcode = scenario.netcode;
  const Time wait = std::max(netcode.command_credit, netcode.interpolation_delay.value_or(0s));
  const Tick span = is_of_peers(scenario.model) ? 2 * most_peer_ticks + 1
                                                : history_ticks_for(scenario.tick_rate, netcode) +
                                                      scenario.tick_rate.tick_at(wait);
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
