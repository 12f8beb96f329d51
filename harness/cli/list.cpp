#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "catalog/games.hpp"
#include "cli/commands.hpp"
#include "defects/defects.hpp"
#include "metrics/errors.hpp"
#include "metrics/registry.hpp"
#include "metrics/suggest.hpp"
#include "report/output_file.hpp"
#include "scenario/presets.hpp"
#include "scenario/values.hpp"

namespace laglab {

namespace {

struct Entry {
  std::string name;
  /// A unit, or where a script or a defect applies; may be empty.
  std::string kind;
  std::string meaning;
};

std::string unit_name(Unit unit) {
  switch (unit) {
    case Unit::metres: return "distance";
    case Unit::seconds: return "time";
    case Unit::bytes: return "size";
    case Unit::bytes_a_second: return "data rate";
    case Unit::share: return "share";
    case Unit::hertz: return "rate";
    case Unit::number: break;
  }
  return "number";
}

/// In full, so that any line's first word can be pasted into a gate.
std::vector<Entry> metric_entries() {
  std::vector<Entry> entries;
  for (const Metric& metric : all_metrics()) {
    entries.push_back({metric.name, unit_name(metric.unit), metric.definition});
  }
  return entries;
}

std::vector<Entry> preset_entries() {
  std::vector<Entry> entries;
  for (const Preset& preset : all_presets()) entries.push_back({preset.name, "", preset.meaning});
  return entries;
}

std::vector<Entry> game_entries() {
  std::vector<Entry> entries;
  for (const GameKind& game : all_games()) entries.push_back({game.name, "", game.meaning});
  return entries;
}

std::vector<Entry> script_entries() {
  std::vector<Entry> entries;
  for (const GameKind& game : all_games()) {
    for (const ScriptKind& script : game.scripts) {
      entries.push_back({script.name, game.name, script.meaning});
    }
  }
  return entries;
}

std::vector<Entry> defect_entries() {
  std::vector<Entry> entries;
  for (const Defect& defect : all_defects()) {
    const std::string games = defect.games.empty() ? "" : ", " + join(defect.games, "/");
    entries.push_back({defect.name, join(defect.models, "/") + games, defect.meaning});
  }
  return entries;
}

struct Topic {
  std::string_view name;
  std::vector<Entry> (*entries)();
};

constexpr std::array<Topic, 5> topics{{{"metrics", metric_entries},
                                       {"presets", preset_entries},
                                       {"games", game_entries},
                                       {"scripts", script_entries},
                                       {"defects", defect_entries}}};

/// One line an entry, however long, so that grep finds all of it.
std::string aligned(const std::vector<Entry>& entries) {
  std::size_t name_width = 0;
  std::size_t kind_width = 0;
  for (const Entry& entry : entries) {
    name_width = std::max(name_width, entry.name.size() + 2);
    if (!entry.kind.empty()) kind_width = std::max(kind_width, entry.kind.size() + 2);
  }
  std::string text;
  for (const Entry& entry : entries) {
    text += fmt::format("{:<{}}{:<{}}{}\n", entry.name, name_width, entry.kind, kind_width,
                        entry.meaning);
  }
  return text;
}

std::vector<std::string> topic_names() {
  std::vector<std::string> names;
  names.reserve(topics.size());
  for (const Topic& topic : topics) names.emplace_back(topic.name);
  return names;
}

ExitStatus list(const Invocation& invocation) {
  const std::string topic = invocation.operands.empty() ? "" : invocation.operands[0];
  for (const Topic& known : topics) {
    if (known.name != fold_name(topic)) continue;
    print(aligned(known.entries()));
    return ExitStatus::passed;
  }
  throw InputError(fmt::format("list takes one of {}{}", join(topic_names()),
                               did_you_mean(topic, topic_names())));
}

}  // namespace

CommandSpec list_command() {
  return {"list",
          "Show the names that a scenario can use",
          {"laglab list metrics"},
          {"TOPIC", "One of " + join(topic_names()), false},
          {},
          list};
}

}  // namespace laglab
