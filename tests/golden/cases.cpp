#include "cases.hpp"

#include <numeric>

namespace laglab {

namespace {

LinkLayer both_ways(const LinkPatch& patch) { return {patch, patch}; }

LinkLayer faulty_link(Transport transport) {
  return both_ways({.latency = 35ms,
                    .jitter = 8ms,
                    .loss = 0.04,
                    .burst = Burst{.packets = 2},
                    .reorder = 0.03,
                    .duplicate = 0.03,
                    .corrupt = 0.01,
                    .transport = transport});
}

std::vector<int> everybody(const Scenario& scenario) {
  std::vector<int> clients(scenario.clients.size());
  std::iota(clients.begin(), clients.end(), 0);
  return clients;
}

void add_faults(Scenario& scenario) {
  const auto add = [&](Time at, Time duration, std::vector<int> clients, const LinkPatch& link,
                       Action action = Action::none) {
    scenario.events.push_back({at, duration, {}, std::move(clients), both_ways(link), action});
  };
  add(2s, 600ms, {0}, {.loss = 1.0});
  add(4s, 300ms, {1}, {}, Action::stall);
  add(5s, 2s, {1}, {.latency = 90ms, .distribution = DelayShape::normal, .jitter_reorders = true});
  add(8s, 500ms, {0}, {}, Action::disconnect);
  add(10s, never, everybody(scenario), {}, Action::restart_round);
  if (is_served(scenario.model)) add(11s, 400ms, everybody(scenario), {}, Action::restart_server);
}

Scenario match(const std::string& game, const std::string& script, Model model,
               Transport transport) {
  const std::string carrier = transport == Transport::udp ? "udp" : "websocket";
  Scenario scenario{.name = game + "/" + name_of(model) + "/" + carrier,
                    .game = game,
                    .model = model,
                    .rules = {.units = 120},
                    .duration = 15s,
                    .warmup = 1s,
                    .network = faulty_link(transport),
                    .clients = {{.name = "keen", .script = script},
                                {.name = "hasty", .script = script, .clock_drift = 0.003}}};
  if (game != "duel") scenario.clients.push_back({.name = "aimless"});
  scenario.clients.push_back({.name = "fan", .join = 500ms, .spectator = true});
  if (model == Model::rollback) scenario.netcode.input_delay = 1;
  add_faults(scenario);
  return scenario;
}

Scenario arena_room(const std::string& name) {
  Scenario scenario = match("arena", "fight", Model::authoritative, Transport::udp);
  scenario.name = "arena/authoritative/" + name;
  return scenario;
}

/// The other scripts, and the server's parts that are off by default.
Scenario crowded_room() {
  Scenario scenario = arena_room("crowd");
  for (const char* script : {"roam", "strafe_jump", "wall_hug", "edge_shot"})
    scenario.clients.push_back({.name = script, .script = script, .frame_rate = Rate{144}});
  scenario.slots = 12;
  scenario.bots = "fight";
  scenario.rules = {.teams = 2, .player_collision = true};
  scenario.netcode.input_mode = InputMode::queue;
  scenario.netcode.interest = 25;
  scenario.netcode.budget = 2500;
  scenario.netcode.mtu = 100;
  scenario.netcode.secret_spread = true;
  scenario.events.clear();
  add_faults(scenario);
  return scenario;
}

/// The samplers that need logarithms and powers, and the link's other stages.
Scenario room_of_odd_links() {
  Scenario scenario = arena_room("odd-links");
  const std::array<LinkPatch, 4> links{
      LinkPatch{.distribution = DelayShape::exponential, .burst = Burst{.time = 40ms}},
      LinkPatch{
          .distribution = DelayShape::pareto, .rate = 6000, .queue = QueueLimit{.packets = 8}},
      LinkPatch{.distribution = DelayShape::paretonormal, .hold = Cycle{80ms, 1500ms}},
      LinkPatch{.distribution = DelayShape::clipped_pareto,
                .outage = Cycle{200ms, 3s},
                .netem = NetemChoice{{.early = 0.1, .limit = 20}}}};
  for (std::size_t client = 0; client < links.size(); ++client)
    scenario.clients[client].network = both_ways(links[client]);
  scenario.tick_rate = scenario.netcode.input_rate = Rate{59.94};
  return scenario;
}

Scenario room_of_cheats() {
  Scenario scenario = arena_room("cheats");
  scenario.events.clear();
  for (const Cheat cheat : {Cheat::speed_hack, Cheat::backdated_shots, Cheat::garbage,
                            Cheat::forged_token, Cheat::forged_key}) {
    const std::string name = "cheat-" + std::to_string(scenario.clients.size());
    scenario.clients.push_back({.name = name, .script = "fight", .cheat = cheat});
  }
  return scenario;
}

}  // namespace

std::vector<Scenario> golden_cases() {
  std::vector<Scenario> cases;
  for (const auto& [game, script] : {std::pair{"arena", "fight"},
                                     {"bomber", "battle"},
                                     {"duel", "spar"},
                                     {"swarm", "command"}}) {
    for (const Model model : {Model::authoritative, Model::lockstep, Model::rollback}) {
      for (const Transport transport : {Transport::udp, Transport::websocket})
        cases.push_back(match(game, script, model, transport));
    }
  }
  cases.insert(cases.end(), {crowded_room(), room_of_odd_links(), room_of_cheats()});
  return cases;
}

}  // namespace laglab
