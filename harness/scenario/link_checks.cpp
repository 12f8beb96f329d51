// The rules on link keys that only show once the layers are laid over each other.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "scenario/checks.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

/// A link layer, and the block whose `network` it was read from.
struct Source {
  const LinkLayer* layer = nullptr;
  const YamlNode* owner = nullptr;
  const Event* event = nullptr;
};

struct Sources {
  Source room;
  std::vector<Source> clients;
  std::vector<Source> events;
};

Sources sources_of(const Scenario& scenario, const YamlNode& root) {
  Sources sources{{&scenario.network, &root}};
  for (const YamlNode* entry : items_of(*root.find("clients"))) {
    const YamlNode* count = entry->is_text() ? entry : entry->find("count");
    const int size = count == nullptr ? 1 : std::stoi(count->text);
    sources.clients.insert(sources.clients.end(), size,
                           {&scenario.clients[sources.clients.size()].network, entry});
  }
  if (scenario.events.empty()) return sources;
  for (const YamlNode* entry : items_of(*root.find("events"))) {
    const Event& event = scenario.events[sources.events.size()];
    sources.events.push_back({&event.network, entry, &event});
  }
  return sources;
}

Place place_of(const Source& source, Direction direction, const std::string& key) {
  const std::string directed = (direction == Direction::up ? "network.up." : "network.down.") + key;
  return blame(*source.owner, {directed, "network." + key, "network.netem", "network.preset"});
}

/// Refuses `key` if no direction that has it is given `needed` by any layer. A `needed` of 0 will
/// do, so that a sweep may start there.
template <class Value, class Test>
void require_partner(const Sources& sources, const std::string& key, Value LinkPatch::*member,
                     std::string_view needed, Test gives_needed) {
  std::optional<Place> unused;
  for (const Direction direction : {Direction::up, Direction::down}) {
    const Source* user = nullptr;
    bool has_needed = false;
    const auto visit = [&](const Source& source) {
      const LinkPatch& patch = source.layer->patch(direction);
      if (user == nullptr && patch.*member) user = &source;
      has_needed = has_needed || std::invoke(gives_needed, patch);
    };
    visit(sources.room);
    std::for_each(sources.clients.begin(), sources.clients.end(), visit);
    std::for_each(sources.events.begin(), sources.events.end(), visit);
    if (user == nullptr) continue;
    if (has_needed) return;
    unused = place_of(*user, direction, key);
  }
  if (unused)
    refuse(*unused,
           fmt::format("{} has no effect without {}; add `{}` or remove it", key, needed, needed));
}

bool is_reachable(const Source& loss, const Source& burst, Direction direction) {
  return loss_is_reachable(loss.layer->patch(direction).loss.value_or(0),
                           burst.layer->patch(direction).burst.value_or(Burst{}));
}

void require_reachable(const Source& loss, const Source& burst, Direction direction) {
  if (is_reachable(loss, burst, direction)) return;
  const double share = loss.layer->patch(direction).loss.value_or(0);
  const double packets = burst.layer->patch(direction).burst.value_or(Burst{}).packets;
  const Place burst_place = place_of(burst, direction, "burst");
  refuse(burst_place.is_override() ? burst_place : place_of(loss, direction, "loss"),
         fmt::format("loss {} cannot be reached with burst {}, which allows at most {}; lower "
                     "loss, raise burst or write `burst: none`",
                     spell_quantity(share, Unit::share), packets,
                     format_quantity(packets / (packets + 1), Unit::share)));
}

/// The start of the first occurrence of `event` that ends after `time`.
Time next_start(const Event& event, Time time) {
  if (event.at + event.duration > time) return event.at;
  if (event.every == Time{}) return never;
  return event.at + ((time - event.at - event.duration) / event.every + 1) * event.every;
}

bool overlap_in_time(const Event& a, const Event& b, Time end) {
  constexpr int most_occurrences = 1000;  // Past these, the end of the run is left out of account.
  Time time{};
  for (int occurrence = 0; occurrence < most_occurrences; ++occurrence) {
    const Time start = std::max(next_start(a, time), next_start(b, time));
    if (start >= end) return false;
    if (start <= time) return true;
    time = start;
  }
  // Over all repeats, the starts differ by every multiple of the periods' common divisor.
  const Time step{std::gcd(a.every.count(), b.every.count())};
  const Time offset = ((b.at - a.at) % step + step) % step;
  return offset < a.duration || step - offset < b.duration;
}

bool share_a_client(const Event& a, const Event& b) {
  if (a.clients.back() < b.clients.front() || b.clients.back() < a.clients.front()) return false;
  return std::any_of(a.clients.begin(), a.clients.end(), [&](int client) {
    return std::binary_search(b.clients.begin(), b.clients.end(), client);
  });
}

void check_overlaps(const Sources& sources, Direction direction, Time end) {
  const auto patch = [&](const Source& source) -> const LinkPatch& {
    return source.layer->patch(direction);
  };
  const auto loss_of = [&](const Source& source) { return patch(source).loss.value_or(1); };
  // With the heaviest loss first, each search stops at the first pair that is in reach.
  std::vector<Source> losses = sources.events;
  std::erase_if(losses, [&](const Source& source) { return loss_of(source) >= 1; });
  std::stable_sort(losses.begin(), losses.end(),
                   [&](const Source& a, const Source& b) { return loss_of(a) > loss_of(b); });
  for (const Source& burst : sources.events) {
    for (const Source& loss : losses) {
      if (is_reachable(loss, burst, direction)) break;
      const LinkPatch& later = patch(loss.event > burst.event ? loss : burst);
      if (later.loss && later.burst) continue;
      if (overlap_in_time(*loss.event, *burst.event, end) &&
          share_a_client(*loss.event, *burst.event)) {
        require_reachable(loss, burst, direction);
      }
    }
  }
}

void check_losses(const Sources& sources, Direction direction, Time end) {
  const auto check = [&](const Source& top, const Source& client) {
    const auto winner = [&](auto member) -> const Source& {
      if (top.layer->patch(direction).*member) return top;
      return client.layer->patch(direction).*member ? client : sources.room;
    };
    require_reachable(winner(&LinkPatch::loss), winner(&LinkPatch::burst), direction);
  };
  for (const Source& client : sources.clients) check(client, client);
  for (const Source& event : sources.events) {
    for (const int client : event.event->clients) check(event, sources.clients[client]);
  }
  check_overlaps(sources, direction, end);
}

}  // namespace

void check_links(const Scenario& scenario, const YamlNode& root) {
  const Sources sources = sources_of(scenario, root);
  for (const Source& event : sources.events) {
    if (!event.layer->up.transport) continue;
    refuse(place_of(event, Direction::up, "transport"),
           "a connection cannot change its transport; set `transport` in the scenario's or a "
           "client's `network`");
  }
  require_partner(sources, "queue", &LinkPatch::queue, "rate", [](const LinkPatch& patch) {
    return patch.rate || (patch.replay && patch.replay->has_capacity());
  });
  require_partner(sources, "burst", &LinkPatch::burst, "loss", &LinkPatch::loss);
  require_partner(sources, "distribution", &LinkPatch::distribution, "jitter", &LinkPatch::jitter);
  require_partner(sources, "jitter_reorders", &LinkPatch::jitter_reorders, "jitter",
                  &LinkPatch::jitter);
  check_losses(sources, Direction::up, scenario.duration);
  check_losses(sources, Direction::down, scenario.duration);
}

}  // namespace laglab
