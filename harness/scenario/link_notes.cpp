#include "scenario/link_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenario/netem.hpp"
#include "scenario/trace_fit.hpp"

namespace laglab {

namespace {

/// More would bury the settings.
constexpr std::size_t most_links = 8;

void note_traces(const Scenario& scenario, std::vector<std::string>& notes) {
  std::set<const TraceFile*> noted;
  const auto note = [&](const LinkLayer& layer) {
    for (const LinkPatch* patch : {&layer.up, &layer.down}) {
      const std::optional<TraceChoice>& choice = patch->replay;
      if (!choice || !choice->source || !noted.insert(choice->source.get()).second) continue;
      const TraceSummary summary = describe_trace(*choice->source);
      notes.push_back(fmt::format("{} is {}:", choice->file, summary.kind));
      notes.push_back("  " + summary.figures);
    }
  };
  note(scenario.network);
  for (const ClientSpec& client : scenario.clients) note(client.network);
  for (const Event& event : scenario.events) note(event.network);
}

std::string tc_line_of(const Scenario& scenario, const ClientSpec& client, Direction direction) {
  LinkSettings link;
  apply_layer(scenario.network, direction, link);
  apply_layer(client.network, direction, link);
  const NetcodeSettings& netcode = scenario.netcode;
  return tc_line(link, direction == Direction::up ? netcode.input_rate : netcode.snapshot_rate);
}

void note_tc_lines(const Scenario& scenario, std::vector<std::string>& notes) {
  std::vector<LinkLayer> noted;
  for (const ClientSpec& client : scenario.clients) {
    if (std::ranges::find(noted, client.network) != noted.end()) continue;
    if (noted.size() == most_links) {
      notes.emplace_back("Further links are left out.");
      return;
    }
    noted.push_back(client.network);
    const std::string up = tc_line_of(scenario, client, Direction::up);
    const std::string down = tc_line_of(scenario, client, Direction::down);
    const auto note = [&](std::string_view where, const std::string& line) {
      if (line.empty()) return;
      notes.push_back(fmt::format("The nearest netem for the link of {}, on {}:",
                                  client.group.empty() ? client.name : client.group, where));
      notes.push_back("  " + line);
    };
    note(up == down ? "both machines" : "the client's machine", up);
    if (up != down) note("the server's machine", down);
  }
}

}  // namespace

std::vector<std::string> link_notes(const Scenario& scenario) {
  std::vector<std::string> notes;
  note_traces(scenario, notes);
  note_tc_lines(scenario, notes);
  return notes;
}

}  // namespace laglab
