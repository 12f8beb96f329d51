#include "scenario/checks.hpp"

#include <fmt/core.h>

#include "catalog/games.hpp"
#include "netcode/channel.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

const YamlNode* find_path(const YamlNode& node, std::string_view path) {
  const std::size_t dot = path.find('.');
  const YamlNode* child = node.find(path.substr(0, dot));
  return child == nullptr || dot == std::string_view::npos
             ? child
             : find_path(*child, path.substr(dot + 1));
}

void check_action(const Event& event, const YamlNode& node, const Scenario& scenario) {
  using enum Action;
  const Action action = event.action;
  if (is_of_peers(scenario.model) && (action == stall_server || action == restart_server)) {
    refuse(blame(node, {"do"}), "peers have no server; use model: authoritative, or `do: stall`");
  }
  if (!is_of_peers(scenario.model) && action == flip_bit) {
    refuse(blame(node, {"do"}),
           "flip_bit plants a desync between peers; use model: lockstep or rollback");
  }
  if (action == flip_bit && (event.every != Time{} || node.find("clients") == nullptr)) {
    refuse(blame(node, {"every", "do"}),
           "flip_bit strikes once, and needs `clients` to say which peer");
  }
  const bool changes_links = event.network != LinkLayer{};
  if (action != none && event.length() == never &&
      (!is_instant(action) || action == restart_server)) {
    refuse(blame(node, {"do"}), "this event needs a length; add one such as `for: 500ms`");
  }
  if (is_instant(action) && action != restart_server && event.duration != never && !changes_links) {
    refuse(blame(node, {"for", "do"}), "this action is over at once; remove `for`");
  }
  if ((action == leave || action == kick) && event.every != Time{}) {
    refuse(blame(node, {"every", "do"}),
           "a client that has gone does not come back; remove `every`, or use `do: disconnect`");
  }
  if ((action == stall_server || action == restart_round || action == restart_server) &&
      event.clients.size() != scenario.clients.size()) {
    refuse(blame(node, {"clients", "do"}), "this action strikes the whole room; remove `clients`");
  }
}

}  // namespace

Place blame(const YamlNode& node, std::initializer_list<std::string_view> keys) {
  const YamlNode* first = nullptr;
  for (const std::string_view key : keys) {
    const YamlNode* value = find_path(node, key);
    if (value != nullptr && value->place.is_override()) return value->place;
    if (first == nullptr) first = value;
  }
  return first == nullptr ? node.place : first->place;
}

void check_event(const Event& event, const YamlNode& node, const Scenario& scenario) {
  if (event.action == Action::none && event.network == LinkLayer{}) {
    refuse(blame(node, {"network"}), "this event does nothing; give it `network` keys or `do`");
  }
  check_action(event, node, scenario);
  if (event.length() == never && event.every != Time{}) {
    refuse(blame(node, {"every"}),
           "an event with `every` needs a length; add one such as `for: 500ms`");
  }
  if (event.every != Time{} && event.every <= event.length()) {
    refuse(blame(node, {"every", "for"}),
           fmt::format("every ({}) is not above for ({}), so the event never lets up; raise every, "
                       "or remove both",
                       spell_time(event.every), spell_time(event.duration)));
  }
}

void check_timing(const Scenario& scenario, const YamlNode& root) {
  if (scenario.warmup >= scenario.duration) {
    refuse(blame(root, {"warmup", "duration"}),
           fmt::format("warmup ({}) is not below duration ({}), so nothing is measured; lower "
                       "warmup or raise duration",
                       spell_time(scenario.warmup), spell_time(scenario.duration)));
  }
  for (const ClientSpec& client : scenario.clients) {
    if (client.join < scenario.duration) continue;
    refuse(
        blame(root, {"clients", "duration"}),
        fmt::format("{} would join at {}, but the run ends at {}; lower its join or raise duration",
                    client.name, spell_time(client.join), spell_time(scenario.duration)));
  }
  for (std::size_t index = 0; index < scenario.events.size(); ++index) {
    const Time start = scenario.events[index].at;
    if (start < scenario.duration) continue;
    const Place end = blame(root, {"duration"});
    refuse(end.is_override() ? end : blame(*items_of(*root.find("events"))[index], {"at"}),
           fmt::format("the event at {} never starts, as the run ends at {}; move it earlier, "
                       "remove it or raise duration",
                       spell_time(start), spell_time(scenario.duration)));
  }
}

void check_peers(const Scenario& scenario, const YamlNode& root) {
  if (!is_of_peers(scenario.model)) return;
  const auto players = std::ranges::count(scenario.clients, false, &ClientSpec::spectator);
  if (players < 2 || players > most_peers || std::ssize(scenario.clients) > 2 * most_peers) {
    refuse(blame(root, {"clients", "model"}),
           fmt::format("lockstep and rollback take 2 to {} players, and {} clients with "
                       "spectators, but there are {} and {}; change `clients`",
                       most_peers, 2 * most_peers, players, scenario.clients.size()));
  }
  Time start{};
  for (const ClientSpec& client : scenario.clients)
    start = std::max(start, client.spectator ? Time{} : client.join);
  const Time latest = start + scenario.tick_rate.time_of(kept_peer_ticks / 2);
  for (const ClientSpec& client : scenario.clients) {
    if (client.join <= latest) continue;
    refuse(blame(root, {"clients", "model"}),
           fmt::format("a spectator of peers replays the game from its start, so {} must join "
                       "within {} ticks of it; lower its join",
                       client.name, kept_peer_ticks / 2));
  }
}

void check_netcode(const Scenario& scenario, const YamlNode& root) {
  const NetcodeSettings& netcode = scenario.netcode;
  const Rate ticks = scenario.tick_rate;
  const auto require_within_ticks = [&](std::string_view key, Rate rate) {
    if (rate.millihertz() <= ticks.millihertz()) return;
    refuse(blame(root, {key, "tick_rate"}),
           fmt::format("{} ({}) is above tick_rate ({}); lower it or raise tick_rate", key,
                       rate.hertz(), ticks.hertz()));
  };
  require_within_ticks("netcode.snapshot_rate", netcode.snapshot_rate);
  require_within_ticks("netcode.input_rate", netcode.input_rate);
  if (netcode.input_rate.millihertz() * max_input_frames < ticks.millihertz()) {
    refuse(
        blame(root, {"netcode.input_rate", "tick_rate"}),
        fmt::format("an input message holds at most {} ticks; raise input_rate or lower tick_rate",
                    max_input_frames));
  }
  if (netcode.input_mode == InputMode::queue && netcode.input_slack) {
    refuse(
        blame(root, {"netcode.input_slack", "netcode.input_mode"}),
        "input_slack has no effect with input_mode: queue; make it auto, or use input_mode: tick");
  }
  if (is_served(scenario.model) && netcode.input_mode == InputMode::tick &&
      find_path(root, "netcode.command_credit") != nullptr) {
    refuse(
        blame(root, {"netcode.command_credit", "netcode.input_mode"}),
        "command_credit has no effect with input_mode: tick; remove it, or use input_mode: queue");
  }
  if (const int most = scenario.game_kind().most_players; scenario.slot_count() > most) {
    refuse(blame(root, {"room.slots", "clients", "game"}),
           fmt::format("{} is for at most {} players; lower the count, or make some spectators",
                       scenario.game, most));
  }
  if (scenario.game_code && scenario.level_size != 0) {
    refuse(blame(root, {"level.size"}),
           "a plug-in is not told level.size; remove it, and give the game a setting of its own");
  }
  if (std::ranges::any_of(scenario.clients, needs_victim, &ClientSpec::cheat) &&
      scenario.victim() == std::ssize(scenario.clients)) {
    refuse(blame(root, {"clients"}),
           "a cheat with a token or a key needs a victim; add a player that does not cheat");
  }
  if (netcode.mtu && *netcode.mtu < Channel::least_mtu) {
    refuse(blame(root, {"netcode.mtu"}),
           fmt::format("a fragment needs {} B; raise mtu", Channel::least_mtu));
  }
  if (!scenario.bots.empty() && !scenario.slots && scenario.events.empty() &&
      std::ranges::all_of(scenario.clients, [](const ClientSpec& client) {
        return client.join == Time{} && !client.spectator;
      })) {
    refuse(blame(root, {"room.bots"}),
           "the clients fill every slot, so no bot would play; raise room.slots");
  }
  if (netcode.input_slack && ticks.time_of(*netcode.input_slack) > netcode.max_rtt) {
    refuse(
        blame(root, {"netcode.input_slack", "netcode.max_rtt", "tick_rate"}),
        fmt::format("input_slack ({} ticks) is longer than max_rtt ({}); lower it or raise max_rtt",
                    *netcode.input_slack, spell_time(netcode.max_rtt)));
  }
}

}  // namespace laglab
