#include "scenario/keys.hpp"

#include "catalog/games.hpp"
#include "scenario/foreign_keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/matrix.hpp"
#include "scenario/sections.hpp"
#include "scenario/steps.hpp"

namespace laglab {

namespace {

bool is_built_in(Model model) { return model != Model::foreign; }
constexpr const char* built_in_models = "authoritative, lockstep or rollback";

/// A key that holds `block`, whose values are stored in the part of the scenario that `part` picks.
template <class Target, class Part>
Key<Scenario> section(const std::string& name, const Block<Target>& block, Part part,
                      const std::string& meaning) {
  return {{name, "keys", meaning, "see below", shape::block(block.name)},
          [&block, part](Scenario& scenario, const YamlNode& node, Reading& reading) {
            read_block(block, node, part(scenario), reading);
          },
          [&block, part](const Scenario& scenario, const Scenario&) {
            return yaml_map(write_keys(block, part(scenario), scenario));
          }};
}

const Block<Scenario>& level_keys() {
  using S = Scenario;
  static const Block<S> block{
      "level",
      "`level`",
      {key<S>("seed", &S::level_seed, or_word(if_set(seed_type()), "auto", {}),
              "what the level is generated from; `auto` follows the run's seed"),
       key<S>("size", &S::level_size, or_word(quantity_type(Unit::metres, 16, 1500), "auto", 0.0),
              "the length of a side; `auto` suits the number of clients")}};
  return block;
}

ValueType<std::string> bots_type() {
  return {"a script's name, or `off`",
          [](const YamlNode& node, Reading& reading) {
            std::vector<std::string> names = names_in(reading.scenario.game_kind().scripts);
            names.emplace_back("off");
            const std::string& name = names[choose(node, "script", names)];
            return name == "off" ? "" : name;
          },
          [](const std::string& name, const Scenario&) {
            return yaml_text(name.empty() ? "off" : name);
          },
          shape::any_of({shape::text(), shape::words({"off"})})};
}

const Block<Scenario>& room_keys() {
  using S = Scenario;
  static const Block<S> block{
      "room",
      "`room`",
      {key<S>("slots", &S::slots, or_word(if_set(whole_type(1, limits::clients)), "auto", {}),
              "how many can play at once; `auto` is every client that is not a spectator"),
       key<S>("bots", &S::bots, bots_type(),
              "the script of the server's own players, who fill the slots that no client holds")}};
  return block;
}

/// Effective settings hold a switch as JSON does, and the manual as people type it.
std::string as_documented(const std::string& value) {
  if (value == "true") return "on";
  return value == "false" ? "off" : value;
}

template <class Target>
BlockFacts describe(const Block<Target>& block) {
  BlockFacts facts{block.name, block.title};
  for (const Key<Target>& row : block.keys) {
    KeyFacts& described = facts.keys.emplace_back(row);
    if (!described.fallback.empty()) continue;
    const YamlPtr value = row.write ? row.write(Target{}, Scenario{}) : nullptr;
    described.fallback = value ? "`" + as_documented(value->text) + "`" : "none";
  }
  return facts;
}

}  // namespace

const Block<Scenario>& scenario_keys() {
  using S = Scenario;
  static const Block<S> block{
      "scenario",
      "the top level",
      {key<S>("name", &S::name, name_type(), "names the scenario in results", "the file's stem"),
       game_key(),
       model_key(),
       key<S>("duration", &S::duration, time_type(1ms, limits::duration),
              "simulated time, warm-up included"),
       key<S>("warmup", &S::warmup, time_type(0s, limits::duration),
              "time at the start that metrics leave out; checks still apply"),
       key<S>("seed", &S::seed, seed_type(), "the source of every random choice"),
       key<S>("tick_rate", &S::tick_rate, rate_type(), "simulation steps a second"),
       key<S>("correction_threshold", &S::correction_threshold,
              quantity_type(Unit::metres, 0, 1000),
              "a reconciliation that moves the body further counts as a correction"),
       section(
           "level", level_keys(), [](auto& scenario) -> auto& { return scenario; },
           "the generated level")
           .only_for(is_built_in, built_in_models),
       section(
           "rules", rule_keys(), [](auto& scenario) -> auto& { return scenario.rules; },
           "how the game is played; each game takes only its own rules")
           .only_for(is_built_in, built_in_models),
       section(
           "room", room_keys(), [](auto& scenario) -> auto& { return scenario; },
           "the server's slots and bots")
           .only_for(is_served, "authoritative"),
       section(
           "netcode", netcode_keys(), [](auto& scenario) -> auto& { return scenario.netcode; },
           "the netcode's tuning")
           .only_for(is_built_in, built_in_models),
       key<S>("network", &S::network, layer_type(), "every client's link", "`perfect`"),
       key<S>("clients", &S::clients, clients_type(),
              "the players; a number N gives `client-1` to `client-N`", "`1`"),
       key<S>("events", &S::events, events_type(), "timed faults"),
       key<S>("defects", &S::defects, defects_type(),
              "known bugs to plant; see `laglab list defects`"),
       {{"matrix", "keys with lists of values", "sweeps every combination; `--set` pins a key",
         "`{}`", R"({"type":"object","additionalProperties":{"type":["array","object"]}})"},
        [](S&, const YamlNode& node, Reading&) { read_matrix(node); }},
       key<S>("gates", &S::gates, gates_type(), "limits that a run must keep to"),
       expect_key()}};
  return block;
}

const Block<ClientEntry>& client_keys() {
  using C = ClientEntry;
  static const Block<C> block{
      "client",
      "a client",
      {key<C>("name", &C::name, name_type(), "names the client, or the group",
              "`client-N`, by position"),
       key<C>("count", &C::count, if_set(whole_type(1, limits::clients)),
              "makes a group, with members `NAME-1` to `NAME-count`"),
       {{"script", "a script's name, or a list of steps",
         "what the player presses; see `laglab list scripts`", "", script_shape()},
        read_script,
        [](const C& client, const Scenario& scenario) {
          return client.spectator ? nullptr : write_script(client, scenario);
        }},
       key<C>("loop", &C::loop, switch_type(),
              "starts a list of steps over; otherwise the player idles after it", "`off`")
           .written_if([](const C& client) { return !client.steps.empty(); }),
       key<C>("network", &C::network, layer_type(), "laid over the scenario's link"),
       key<C>("clock_drift", &C::clock_drift, quantity_type(Unit::share, -0.1, 0.1),
              "how much faster its clock runs than the server's"),
       key<C>("tick_phase", &C::tick_phase, if_set(quantity_type(Unit::share, 0, 1)),
              "how far into a tick its machine starts", "random, or `0` between peers"),
       key<C>("frame_rate", &C::frame_rate, if_set(rate_type()), "frames that it draws a second",
              "`netcode.frame_rate`")
           .only_for(is_served, "authoritative"),
       key<C>("join", &C::join, time_type(0s, limits::duration),
              "when it starts, before the run ends", "`0`")
           .written_if([](const C& client) { return client.join != Time{}; }),
       key<C>("spectator", &C::spectator, switch_type(), "watches without a body or a script",
              "`off`")
           .written_if([](const C& client) { return client.spectator; }),
       key<C>("cheat", &C::cheat,
              enum_type<Cheat>({"none", "speed_hack", "oversize", "flood", "backdated_shots",
                                "garbage", "forged_token", "stolen_token", "forged_key",
                                "stolen_key"}),
              "tries the built-in room's safeguards, in simulation only", "`none`")
           .written_if([](const C& client) { return client.cheat != Cheat::none; })
           .only_for(is_served, "authoritative")}};
  return block;
}

const Block<Event>& event_keys() {
  using E = Event;
  static const Block<E> block{
      "event",
      "an event",
      {key<E>("at", &E::at, time_type(0s, limits::duration), "when it starts, before the run ends"),
       key<E>("for", &E::duration, time_type(1ms, limits::duration),
              "how long it lasts; a stall, a disconnect and a repeating change of link need it",
              "to the end")
           .written_if([](const E& event) { return event.duration != never; }),
       key<E>("every", &E::every, time_type(1ms, limits::duration),
              "repeats it, from start to start; above `for`")
           .written_if([](const E& event) { return event.every != Time{}; }),
       key<E>("clients", &E::clients, selection_type(), "whom it strikes", "all"),
       key<E>("network", &E::network, layer_type(), "laid over their links while it lasts"),
       key<E>("do", &E::action,
              enum_type({"stall", "stall_server", "disconnect", "leave", "kick", "restart_round",
                         "restart_server", "flip_bit"},
                        Action::stall),
              "a stall freezes the machine; after `disconnect` the client comes back with its "
              "token; `restart_server` keeps the server down `for` that long; `flip_bit` damages a "
              "peer's state")}};
  return block;
}

const Block<Gate>& gate_keys() {
  static const Block<Gate> block{
      "gate",
      "a gate",
      {{{"check", "`METRIC OP VALUE`", "what must hold; see `laglab list metrics`", "required",
         check_shape()},
        [](Gate& gate, const YamlNode& node, Reading&) { gate = parse_gate(text_of(node)); },
        [](const Gate& gate, const Scenario&) { return yaml_text(gate.check); }},
       key<Gate>("clients", &Gate::clients, selection_type(), "those for each of whom it must hold",
                 "all")
           .written_if([](const Gate& gate) { return !gate.over_room && !gate.scope.empty(); }),
       key<Gate>("over", &Gate::over_room, enum_type<bool>({"clients", "room"}),
                 "`room` judges the pooled value", "`clients`")
           .written_if([](const Gate& gate) { return gate.over_room; })}};
  return block;
}

std::vector<BlockFacts> describe_keys() {
  return {describe(scenario_keys()),  describe(level_keys()),     describe(rule_keys()),
          describe(room_keys()),      describe(netcode_keys()),   describe(link_keys()),
          describe(client_keys()),    describe(event_keys()),     describe(gate_keys()),
          describe(game_code_keys()), describe(model_code_keys())};
}

}  // namespace laglab
