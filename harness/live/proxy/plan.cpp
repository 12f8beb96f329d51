#include "live/proxy/plan.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "live/socket.hpp"
#include "metrics/registry.hpp"
#include "scenario/limits.hpp"
#include "scenario/overrides.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// For the listener, the loop, the timers and the output files.
constexpr std::size_t spare_descriptors = 32;

bool is_used_key(std::string_view key) {
  constexpr std::array used{"name", "seed", "network", "clients", "events", "gates"};
  return std::ranges::find(used, key) != used.end();
}

bool is_of_this_machine(SocketAddress address) {
  address.port = 0;
  try {
    close(open_listening(SOCK_DGRAM, address));
    return true;
  } catch (const IoError&) {
    return false;
  }
}

void settle_addresses(ProxyOptions& options) {
  if (options.server.port == 0) throw InputError("--to needs the server's port, which cannot be 0");
  // Servers print that they listen on 0.0.0.0, and people paste it.
  if (options.server.is_wildcard()) {
    options.server.host = resolve_address(options.server.is_ipv6 ? "[::1]:0" : "0", "--to").host;
  }
  refuse_loop(options.listen, options.server);
}

Scenario build_endless(const ScenarioSource& source, const Params& overrides) {
  for (const auto& [key, value] : overrides) {
    const std::string top = fold_name(key.substr(0, key.find('.')));
    if (is_used_key(top)) continue;
    throw InputError(fmt::format("--set {}: {}", key,
                                 top == "duration"
                                     ? "give a proxy --duration instead"
                                     : "a proxy uses only name, seed, network, clients, events and "
                                       "gates, as in network.loss"));
  }
  const YamlPtr endless = with_override(*source.root, "duration", spell_time(limits::duration));
  return build_scenario({source.file, with_override(*endless, "warmup", "0")}, overrides);
}

void settle_transport(Scenario& scenario, bool tcp) {
  const auto settle = [&](LinkLayer& layer) {
    if (tcp) layer.up.transport = layer.down.transport = Transport::tcp;
    if (layer.up.transport != Transport::websocket) return;
    throw InputError("`transport: websocket` needs --tcp; add that, or remove the key for UDP");
  };
  settle(scenario.network);
  for (ClientSpec& client : scenario.clients) settle(client.network);
}

void leave_out_the_game(const ScenarioSource& source, ProxyPlan& plan) {
  std::vector<std::string> keys;
  for (const YamlEntry& entry : source.root->entries) {
    if (!is_used_key(entry.key)) keys.push_back(entry.key);
  }
  const auto acts = [](const Event& event) { return event.action != Action::none; };
  if (std::ranges::any_of(plan.scenario.events, acts)) keys.emplace_back("the `do` of events");
  if (!keys.empty()) plan.notes.push_back("A proxy has no use for these keys: " + join(keys) + ".");

  std::vector<std::string> checks;
  std::erase_if(plan.scenario.gates, [&](const Gate& gate) {
    const bool is_hidden = !is_seen_from(Vantage::traffic, gate.metric);
    if (is_hidden) checks.push_back(gate.check);
    return is_hidden;
  });
  if (!checks.empty()) {
    plan.notes.push_back("Not checked, since a proxy cannot see into the game: " + join(checks) +
                         ".");
  }
}

void fit_descriptor_limit(ProxyPlan& plan) {
  const std::size_t limit = std::max(raise_descriptor_limit(), 2 * spare_descriptors);
  const std::size_t possible = (limit - spare_descriptors) / (plan.options.tcp ? 2 : 1);
  if (plan.options.most_flows <= possible) return;
  plan.options.most_flows = possible;
  plan.notes.push_back(
      fmt::format("The limit on open files (ulimit -n) allows only {} flows.", possible));
}

}  // namespace

ProxyPlan plan_proxy(const ProxyOptions& options, const ScenarioSource& source,
                     const Params& overrides) {
  ProxyPlan plan{options, build_endless(source, overrides)};
  if (!options.idle) plan.options.idle = options.tcp ? never : Time{60s};
  settle_addresses(plan.options);
  settle_transport(plan.scenario, options.tcp);
  leave_out_the_game(source, plan);
  fit_descriptor_limit(plan);
  return plan;
}

void refuse_loop(const SocketAddress& listen, const SocketAddress& server) {
  if (listen.port != server.port) return;
  // [::] takes IPv4 as well.
  const bool takes_all = listen.is_wildcard() && (listen.is_ipv6 || !server.is_ipv6);
  if (listen != server && !(takes_all && is_of_this_machine(server))) return;
  throw InputError(
      fmt::format("--to {} is the proxy's own address; give --listen a port that the server does "
                  "not use, and point the client at that",
                  server.text()));
}

}  // namespace laglab
