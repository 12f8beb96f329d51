#include "study/shrink_moves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scenario/values.hpp"
#include "study/hunt_draw.hpp"
#include "study/hunt_tree.hpp"

namespace laglab {

namespace {

using Sources = std::vector<ScenarioSource>;

/// Fewer samples than a second's make percentiles and shares meaningless.
constexpr Time shortest_measurement = 1s;

/// A key whose lower values are the milder, and the least that is worth trying before none at all.
struct MildKey {
  std::string_view name;
  double least;
};

constexpr std::array mild_keys{
    MildKey{"for", 0.01},      MildKey{"latency", 0.001},   MildKey{"rtt", 0.002},
    MildKey{"jitter", 0.001},  MildKey{"loss", 0.001},      MildKey{"burst", 0.01},
    MildKey{"reorder", 0.001}, MildKey{"duplicate", 0.001}, MildKey{"corrupt", 0.001}};

/// Round numbers from `least` to below `value`, rising: those that start with 1, 2 or 5, and
/// `value` cut to its first digit.
std::vector<double> rungs_below(double value, double least) {
  std::vector<double> rungs;
  for (int exponent = -3; decimal(1, exponent) < value; ++exponent) {
    for (int digit = 1; digit <= 9; ++digit) {
      const double rung = decimal(digit, exponent);
      const bool is_next_below = decimal(digit + 1, exponent) > value;
      if (rung >= least && rung < value && (digit <= 2 || digit == 5 || is_next_below)) {
        rungs.push_back(rung);
      }
    }
  }
  return rungs;
}

TreePath below(TreePath path, std::string part) {
  path.push_back(std::move(part));
  return path;
}

std::vector<TreePath> items_in(const ScenarioSource& source, const std::string& key) {
  std::vector<TreePath> paths;
  const YamlNode* list = node_at(source, {key});
  for (std::size_t index = 0; list != nullptr && index < list->items.size(); ++index) {
    paths.push_back({key, std::to_string(index)});
  }
  return paths;
}

/// `path`, if there is something there, and then every key inside it.
void add_keys(const ScenarioSource& source, const TreePath& path, std::vector<TreePath>& paths) {
  const YamlNode* node = node_at(source, path);
  if (node == nullptr) return;
  paths.push_back(path);
  for (const YamlEntry& entry : node->entries) add_keys(source, below(path, entry.key), paths);
}

std::vector<TreePath> link_keys_in(const ScenarioSource& source) {
  std::vector<TreePath> paths;
  add_keys(source, {"network"}, paths);
  for (const char* list : {"clients", "events"}) {
    for (const TreePath& item : items_in(source, list)) {
      add_keys(source, below(item, "network"), paths);
    }
  }
  return paths;
}

/// Without either half of the list, then without each item.
Sources shorter_lists(const ScenarioSource& source, const std::string& key) {
  const std::vector<TreePath> items = items_in(source, key);
  Sources smaller;
  if (items.size() > 2) {
    const YamlNode& list = *node_at(source, {key});
    const auto middle = list.items.begin() + std::ssize(items) / 2;
    smaller.push_back(
        with_node(source, {key}, yaml_list({list.items.begin(), middle}, list.place)));
    smaller.push_back(with_node(source, {key}, yaml_list({middle, list.items.end()}, list.place)));
  }
  for (const TreePath& item : items) smaller.push_back(with_node(source, item, nullptr));
  return smaller;
}

Sources fewer_gates(const ScenarioSource& source) { return shorter_lists(source, "gates"); }

Sources fewer_events(const ScenarioSource& source) { return shorter_lists(source, "events"); }

/// Each event alone, after all of them together, which keeps the way that they overlap.
Sources earlier_events(const ScenarioSource& source) {
  const Scenario scenario = build_scenario(source);
  const std::vector<TreePath> items = items_in(source, "events");
  Time first = never;
  for (const Event& event : scenario.events) first = std::min(first, event.at);
  Sources smaller;
  if (items.size() > 1 && first > scenario.warmup) {
    ScenarioSource shifted = source;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Time start = scenario.events[index].at - (first - scenario.warmup);
      shifted = with_text(shifted, below(items[index], "at"), spell_time(start));
    }
    smaller.push_back(shifted);
  }
  for (std::size_t index = 0; index < items.size(); ++index) {
    const double start = to_seconds(scenario.events[index].at);
    std::vector<double> starts = rungs_below(start, std::max(1.0, to_seconds(scenario.warmup)));
    starts.push_back(std::floor(start));
    for (const double earlier : starts) {
      if (earlier >= start || earlier < to_seconds(scenario.warmup)) continue;
      smaller.push_back(
          with_text(source, below(items[index], "at"), spell_quantity(earlier, Unit::seconds)));
    }
  }
  return smaller;
}

Sources shorter_runs(const ScenarioSource& source) {
  const Scenario scenario = build_scenario(source);
  Time needed = scenario.warmup + shortest_measurement;
  for (const Event& event : scenario.events) {
    const Time end = event.at + (event.duration == never ? Time{} : event.duration);
    needed = std::max(needed, end + recovery_span);
  }
  const double least = std::ceil(to_seconds(needed));
  const double duration = to_seconds(scenario.duration);
  std::vector<double> durations = rungs_below(duration, least + 1);
  if (least < duration) durations.insert(durations.begin(), least);
  Sources smaller;
  for (const double shorter : durations) {
    smaller.push_back(with_text(source, {"duration"}, spell_quantity(shorter, Unit::seconds)));
  }
  return smaller;
}

Sources fewer_clients(const ScenarioSource& source) {
  // An event that names a client would keep that client in the room.
  ScenarioSource unaimed = source;
  for (const TreePath& event : items_in(source, "events")) {
    unaimed = with_node(unaimed, below(event, "clients"), nullptr);
  }
  const bool has_aimed_events = to_json(*unaimed.root) != to_json(*source.root);
  Sources smaller;
  for (const ScenarioSource& room : has_aimed_events ? Sources{source, unaimed} : Sources{source}) {
    const std::vector<TreePath> entries = items_in(room, "clients");
    if (entries.size() > 1) {
      const Sources without = shorter_lists(room, "clients");
      smaller.insert(smaller.end(), without.begin(), without.end());
    }
    for (const TreePath& entry : entries) {
      const TreePath path = below(entry, "count");
      const YamlNode* count = node_at(room, path);
      if (count == nullptr) continue;
      for (const double fewer : rungs_below(parse_quantity(count->text, Unit::number), 1)) {
        smaller.push_back(with_text(room, path, spell_quantity(fewer, Unit::number)));
      }
    }
  }
  if (has_aimed_events && build_scenario(source).clients.size() == 1) smaller.push_back(unaimed);
  return smaller;
}

Sources fewer_faults(const ScenarioSource& source) {
  std::vector<TreePath> paths = link_keys_in(source);
  for (const TreePath& client : items_in(source, "clients")) {
    add_keys(source, below(client, "clock_drift"), paths);
  }
  for (const TreePath& event : items_in(source, "events")) {
    for (const char* key : {"every", "do"}) add_keys(source, below(event, key), paths);
  }
  const std::size_t entries = items_in(source, "clients").size();
  Sources smaller;
  for (const TreePath& path : paths) {
    ScenarioSource without = with_node(source, path, nullptr);
    // A client that was nothing but its link would go with it.
    if (items_in(without, "clients").size() == entries) smaller.push_back(std::move(without));
  }
  return smaller;
}

Sources milder_faults(const ScenarioSource& source) {
  std::vector<TreePath> paths;
  for (const TreePath& event : items_in(source, "events"))
    add_keys(source, below(event, "for"), paths);
  for (TreePath& path : link_keys_in(source)) paths.push_back(std::move(path));
  Sources smaller;
  for (const TreePath& path : paths) {
    const auto* key = std::find_if(mild_keys.begin(), mild_keys.end(),
                                   [&](const MildKey& mild) { return mild.name == path.back(); });
    if (key == mild_keys.end()) continue;
    const std::optional<KeyRange> now = read_range(path.back(), node_at(source, path)->text);
    if (!now) continue;
    for (const double milder : rungs_below(now->low, now->unit == Unit::number ? 1 : key->least)) {
      smaller.push_back(with_text(source, path, now->spell(milder)));
    }
  }
  return smaller;
}

}  // namespace

std::span<const ShrinkMove> shrink_moves() {
  static constexpr std::array<ShrinkMove, 7> moves{fewer_gates,  fewer_events,  earlier_events,
                                                   shorter_runs, fewer_clients, fewer_faults,
                                                   milder_faults};
  return moves;
}

}  // namespace laglab
