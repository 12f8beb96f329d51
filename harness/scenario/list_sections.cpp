// Reads and writes the lists of clients, events and gates.
#include <fmt/core.h>

#include "scenario/checks.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/sections.hpp"

namespace laglab {

namespace {

ClientEntry read_client_entry(const YamlNode& node, Reading& reading) {
  ClientEntry entry;
  read_block(client_keys(), node, entry, reading);
  if (entry.loop && entry.steps.empty()) {
    refuse(blame(node, {"loop", "script"}),
           "loop applies only to a list of steps; remove it, or give `script` a list");
  }
  if (entry.spectator && node.find("script") != nullptr) {
    refuse(blame(node, {"script", "spectator"}),
           "a spectator has no body to play; remove `script` or `spectator`");
  }
  return entry;
}

/// An entry without a name numbers its clients by their position in the room.
void add_clients(ClientEntry entry, std::vector<ClientSpec>& clients, Roster& roster) {
  const int first = static_cast<int>(clients.size());
  if (entry.name.empty() && entry.count && first == 0) entry.name = "client";
  const bool is_named = !entry.name.empty();
  if (is_named && entry.count) {
    entry.group = entry.name;
    roster.add(entry.group, first, *entry.count);
  }
  for (int member = 0; member < entry.count.value_or(1); ++member) {
    ClientSpec& client = clients.emplace_back(entry);
    if (!is_named) client.name = fmt::format("client-{}", clients.size());
    if (!client.group.empty()) client.name = fmt::format("{}-{}", client.group, member + 1);
    roster.add(client.name, first + member, 1);
  }
}

std::vector<ClientSpec> read_clients(const YamlNode& value, Reading& reading) {
  const YamlNode list = spelled_out(value, "count");
  std::vector<ClientSpec> clients;
  std::size_t steps = 0;
  for (const YamlNode* node : items_of(list)) {
    const ClientEntry entry = read_client_entry(*node, reading);
    const std::size_t count = entry.count.value_or(1);
    steps += count * entry.steps.size();
    if (clients.size() + count > limits::clients) {
      refuse(blame(*node, {"count"}),
             fmt::format("more than {} clients in all; lower a count", limits::clients));
    }
    if (steps > limits::steps) {
      refuse(blame(*node, {"script", "count"}),
             fmt::format("more than {} steps over all clients; use `loop: on`", limits::steps));
    }
    read_at(blame(*node, {"name"}), "name", [&] { add_clients(entry, clients, reading.roster); });
  }
  if (clients.empty()) throw InputError("the list is empty; add a client, or give a number");
  return clients;
}

YamlPtr write_clients(const std::vector<ClientSpec>& clients, const Scenario& scenario) {
  std::vector<YamlPtr> items;
  for (int first = 0; first < static_cast<int>(clients.size());) {
    ClientEntry entry{clients[first]};
    if (!entry.group.empty()) {
      entry.name = entry.group;
      entry.count = entry_size(clients, first);
    }
    items.push_back(yaml_map(write_keys(client_keys(), entry, scenario)));
    first += entry.count.value_or(1);
  }
  return yaml_list(std::move(items));
}

Event read_event(const YamlNode& node, Reading& reading) {
  Event event;
  read_block(event_keys(), node, event, reading);
  if (event.clients.empty()) event.clients = reading.roster.everyone();
  check_event(event, node, reading.scenario);
  return event;
}

YamlPtr write_event(const Event& event, const Scenario& scenario) {
  Event written = event;
  if (event.clients.size() == scenario.clients.size()) written.clients.clear();
  return yaml_map(write_keys(event_keys(), written, scenario));
}

Gate read_gate(const YamlNode& value, Reading& reading) {
  const YamlNode node = spelled_out(value, "check");
  Gate gate;
  read_block(gate_keys(), node, gate, reading);
  if (gate.check.empty()) {
    refuse(node.place, "this gate checks nothing; add one such as `check: inputs.missed <= 1%`");
  }
  if (gate.over_room && !gate.clients.empty()) {
    refuse(blame(node, {"clients", "over"}),
           "`over: room` pools every client; remove it or `clients`");
  }
  gate.scope = gate.over_room ? "room" : join(names_of(gate.clients, reading.scenario.clients));
  if (gate.clients.empty()) gate.clients = reading.roster.everyone();
  return gate;
}

YamlPtr write_gate(const Gate& gate, const Scenario& scenario) {
  std::vector<YamlEntry> entries = write_keys(gate_keys(), gate, scenario);
  return entries.size() == 1 ? entries[0].value : yaml_map(std::move(entries));
}

template <class Item>
ValueType<std::vector<Item>> list_type(std::size_t most, Item (*read)(const YamlNode&, Reading&),
                                       YamlPtr (*write)(const Item&, const Scenario&),
                                       const shape::Shape& item_shape) {
  return {fmt::format("a list of up to {}", most),
          [=](const YamlNode& list, Reading& reading) {
            if (list.items.size() > most) {
              throw InputError(fmt::format("the list has more than {} items; shorten it", most));
            }
            std::vector<Item> items;
            for (const YamlNode* node : items_of(list)) items.push_back(read(*node, reading));
            return items;
          },
          [=](const std::vector<Item>& items, const Scenario& scenario) {
            std::vector<YamlPtr> nodes;
            nodes.reserve(items.size());
            for (const Item& item : items) nodes.push_back(write(item, scenario));
            return nodes.empty() ? nullptr : yaml_list(std::move(nodes));
          },
          shape::list_of(item_shape)};
}

}  // namespace

shape::Shape check_shape() { return R"({"type":"string","pattern":"[<=>]"})"; }

ValueType<std::vector<ClientSpec>> clients_type() {
  return {
      fmt::format("a list or a number, up to {} in all", limits::clients), read_clients,
      write_clients,
      shape::any_of({shape::whole(1, limits::clients), shape::list_of(shape::block("client"))})};
}

ValueType<std::vector<Event>> events_type() {
  return list_type(limits::events, read_event, write_event, shape::block("event"));
}

ValueType<std::vector<Gate>> gates_type() {
  return list_type(limits::gates, read_gate, write_gate,
                   shape::any_of({check_shape(), shape::block("gate")}));
}

}  // namespace laglab
