#include "study/hunt_draw.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/random.hpp"
#include "scenario/limits.hpp"
#include "scenario/overrides.hpp"
#include "scenario/values.hpp"
#include "study/hunt_tree.hpp"

namespace laglab {

namespace {

enum class FaultForm : std::uint8_t { drawn_link, outage, lasting_action, instant_action };

struct FaultKind {
  std::string_view name;
  FaultForm form;
  /// Whether it may be aimed at one client.
  bool takes_clients = true;
  bool needs_server = false;
};

/// An action's name is its `do`, so a row here is all that a new one needs.
constexpr std::array fault_kinds{
    FaultKind{"link", FaultForm::drawn_link},
    FaultKind{"outage", FaultForm::outage},
    FaultKind{"stall", FaultForm::lasting_action},
    FaultKind{"disconnect", FaultForm::lasting_action},
    FaultKind{"stall_server", FaultForm::lasting_action, false, true},
    FaultKind{"restart_server", FaultForm::lasting_action, false, true},
    FaultKind{"restart_round", FaultForm::instant_action, false}};

/// A little past the worst of the presets that games are played on.
const std::vector<KeyRange>& usual_link_ranges() {
  static const std::vector<KeyRange> ranges{
      {"latency", Unit::seconds, 0, 0.2}, {"jitter", Unit::seconds, 0, 0.05},
      {"loss", Unit::share, 0, 0.2},      {"burst", Unit::number, 2, 8},
      {"reorder", Unit::share, 0, 0.1},   {"duplicate", Unit::share, 0, 0.1},
      {"corrupt", Unit::share, 0, 0.02}};
  return ranges;
}

/// Whether the user has said what link key `name` may be, in any layer or direction.
bool is_bounded(const HuntBounds& bounds, const std::string& name) {
  const auto covers = [&](const std::string& typed) {
    const std::string key = fold_name(typed);
    return key == "network" || key == "network.preset" || key.ends_with("." + name) ||
           (name == "latency" && key.ends_with(".rtt"));
  };
  const auto has_key = [&](const auto& bound) { return covers(bound.key); };
  return std::any_of(bounds.ranges.begin(), bounds.ranges.end(), has_key) ||
         std::any_of(bounds.choices.begin(), bounds.choices.end(), has_key) ||
         std::any_of(bounds.fixed_keys.begin(), bounds.fixed_keys.end(), covers);
}

bool sets_link(const Params::value_type& setting) {
  return fold_name(setting.first).starts_with("network");
}

template <class Items>
const auto& pick(const Items& items, Random& random) {
  return items[random.below(static_cast<std::uint32_t>(items.size()))];
}

double draw_value(const KeyRange& range, Random& random) {
  const double width = range.high - range.low;
  if (range.has_whole_ends()) return range.low + std::floor(random.unit() * (width + 1));
  const double value = range.low + random.unit() * width;
  const double leeway = width / 200;  // Two or three digits are plenty.
  return roundest_within(std::max(range.low, value - leeway), std::min(range.high, value + leeway));
}

/// Each usual link key is left out half of the time, since one fault can mask another.
Params draw_settings(const HuntBounds& bounds, Random& random) {
  Params settings;
  bool has_loss = is_bounded(bounds, "loss");
  for (const KeyRange& range : usual_link_ranges()) {
    if (is_bounded(bounds, range.key) || random.below(2) == 0) continue;
    if (range.key == "burst" && !has_loss) continue;
    has_loss = has_loss || range.key == "loss";
    settings.emplace_back("network." + range.key, range.spell(draw_value(range, random)));
  }
  for (const Axis& axis : bounds.choices)
    settings.emplace_back(axis.key, pick(axis.values, random));
  for (const KeyRange& range : bounds.ranges) {
    settings.emplace_back(range.key, range.spell(draw_value(range, random)));
  }
  return settings;
}

std::vector<FaultKind> allowed_kinds(const Scenario& scenario, const HuntBounds& bounds) {
  std::vector<FaultKind> kinds(fault_kinds.begin(), fault_kinds.end());
  const std::vector<std::string>& names = bounds.fault_kinds;
  std::erase_if(kinds, [&](const FaultKind& kind) {
    if (names.empty() && kind.needs_server && is_of_peers(scenario.model)) return true;
    if (names.empty()) return kind.form == FaultForm::outage && is_bounded(bounds, "loss");
    return std::find(names.begin(), names.end(), kind.name) == names.end();
  });
  return kinds;
}

/// The seconds after the warm-up in which faults may lie. A short run gives half to recovery.
double fault_room(const Scenario& scenario) {
  const Time measured = scenario.duration - scenario.warmup;
  return to_seconds(measured - std::min(recovery_span, measured / 2));
}

/// The `network` or `do` of an event; empty if the draw left a link as it was.
Params draw_effect(const FaultKind& kind, const HuntBounds& bounds, Random& random) {
  static const std::array<std::string, 4> sides{"network", "network", "network.up", "network.down"};
  if (kind.form == FaultForm::outage) return {{pick(sides, random) + ".loss", "100%"}};
  if (kind.form != FaultForm::drawn_link) return {{"do", std::string(kind.name)}};
  Params settings = draw_settings(bounds, random);
  std::erase_if(settings, std::not_fn(sets_link));
  return settings;
}

YamlPtr draw_event(const Scenario& scenario, const HuntBounds& bounds, Random& random) {
  const FaultKind kind = pick(allowed_kinds(scenario, bounds), random);
  const double room = fault_room(scenario);
  KeyRange lengths = bounds.fault_length;
  lengths.high = std::min(lengths.high, room);
  const double length = draw_value(lengths, random);
  const double warmup = to_seconds(scenario.warmup);
  const double start = draw_value({"at", Unit::seconds, warmup, warmup + room - length}, random);
  const Params effect = draw_effect(kind, bounds, random);
  if (effect.empty() || length < bounds.fault_length.low) return nullptr;

  const Place place{std::make_shared<std::string>("a drawn fault")};
  std::vector<YamlEntry> entries{{"at", yaml_text(lengths.spell(start), place), place}};
  if (kind.form != FaultForm::instant_action) {
    entries.push_back({"for", yaml_text(lengths.spell(length), place), place});
  }
  if (kind.takes_clients && scenario.clients.size() > 1 && random.below(2) == 0) {
    entries.push_back({"clients", yaml_text(pick(scenario.clients, random).name, place), place});
  }
  YamlPtr event = yaml_map(std::move(entries), place);
  for (const auto& [key, value] : effect) event = with_override(*event, key, value);
  return event;
}

/// One value may be at odds with another key's, so it is tried beside both ends of the others.
void check_values(const ScenarioSource& base, const std::vector<Axis>& axes, const Axis& axis) {
  const auto build_with = [&](const std::string& value, bool others_high) {
    Params settings;
    for (const Axis& other : axes) {
      const std::string& end = others_high ? other.values.back() : other.values.front();
      settings.emplace_back(other.key, &other == &axis ? value : end);
    }
    build_scenario(base, settings);
  };
  for (const std::string& value : axis.values) {
    try {
      build_with(value, true);
    } catch (const InputError&) {
      build_with(value, false);
    }
  }
}

void check_faults(const Scenario& scenario, const HuntBounds& bounds) {
  const KeyRange& count = bounds.fault_count;
  if (count.unit != Unit::number || !count.has_whole_ends() || count.low < 0 ||
      count.high > static_cast<double>(limits::events)) {
    throw InputError(
        fmt::format("{} takes whole numbers from 0 to {}, like 0..3", count.key, limits::events));
  }
  if (count.high == 0 && (bounds.timed_only || !bounds.fault_kinds.empty())) {
    throw InputError(count.key + " 0 leaves no timed fault for --timed-only or --fault-kinds");
  }
  const KeyRange& length = bounds.fault_length;
  if (length.unit != Unit::seconds || length.low < to_seconds(1ms)) {
    throw InputError(length.key + " takes times of 1ms or more, like 50ms..2s");
  }
  if (count.high > 0 && length.low > fault_room(scenario)) {
    throw InputError(
        fmt::format("a fault of {} and the recovery from it do not fit between the warm-up and the "
                    "end; raise duration, lower {} or give {} 0",
                    length.spell(length.low), length.key, count.key));
  }
  const std::vector<std::string> known = fault_kind_names();
  for (const std::string& name : bounds.fault_kinds) {
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    throw InputError("--fault-kinds: " + unknown_name("kind of fault", name, known));
  }
}

}  // namespace

std::vector<std::string> fault_kind_names() {
  std::vector<std::string> names;
  names.reserve(fault_kinds.size());
  for (const FaultKind& kind : fault_kinds) names.emplace_back(kind.name);
  return names;
}

void check_bounds(const ScenarioSource& base, const HuntBounds& bounds) {
  std::vector<Axis> axes = bounds.choices;
  for (const KeyRange& range : bounds.ranges) {
    axes.push_back({range.key, {range.spell(range.low), range.spell(range.high)}});
  }
  for (const Axis& axis : axes) check_values(base, axes, axis);
  check_faults(build_scenario(base), bounds);
}

ScenarioSource draw_scenario(const ScenarioSource& base, const HuntBounds& bounds,
                             std::uint64_t seed) {
  Random random(stream_seed(seed, "hunt"));
  Params settings = draw_settings(bounds, random);
  if (bounds.timed_only) std::erase_if(settings, sets_link);
  ScenarioSource source =
      with_text(editable_source(base, settings), {"seed"}, std::to_string(seed));
  const Scenario scenario = build_scenario(source);
  const YamlNode* own = node_at(source, {"events"});
  std::vector<YamlPtr> events = own == nullptr ? std::vector<YamlPtr>{} : own->items;
  for (auto left = static_cast<int>(draw_value(bounds.fault_count, random)); left > 0; --left) {
    if (YamlPtr event = draw_event(scenario, bounds, random)) events.push_back(std::move(event));
  }
  if (events.empty()) return source;
  return with_node(source, {"events"}, yaml_list(std::move(events), source.root->place));
}

}  // namespace laglab
