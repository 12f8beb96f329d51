// Reads and writes the planted defects, and the failures that a scenario expects.
#include <fmt/core.h>

#include "defects/defects.hpp"
#include "metrics/divergences.hpp"
#include "metrics/suggest.hpp"
#include "scenario/sections.hpp"

namespace laglab {

namespace {

bool has(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

YamlPtr write_names(const std::vector<std::string>& names) {
  std::vector<YamlPtr> nodes;
  nodes.reserve(names.size());
  for (const std::string& name : names) nodes.push_back(yaml_text(name));
  return nodes.empty() ? nullptr : yaml_list(std::move(nodes));
}

void check_applies(const Defect& defect, const Scenario& scenario) {
  const auto require_among = [&](const std::vector<std::string>& allowed, std::string_view key,
                                 std::string_view value) {
    if (allowed.empty() || has(allowed, value)) return;
    throw InputError(fmt::format("{} cannot be planted in {}; remove it, or use {}: {}",
                                 defect.name, value, key, join(allowed, " or ")));
  };
  require_among(defect.models, "model", name_of(scenario.model));
  require_among(defect.games, "game", scenario.game_code ? "your own game" : scenario.game);
  if (defect.needs_prediction && !scenario.netcode.prediction) {
    throw InputError(
        fmt::format("{} has no effect with prediction: off; remove one of the two", defect.name));
  }
}

void add_defect(const YamlNode& node, const Scenario& scenario, std::vector<std::string>& names) {
  const Defect& defect = all_defects()[choose(node, "defect", names_in(all_defects()))];
  check_applies(defect, scenario);
  for (const std::string& other : names) {
    if (other == defect.name) throw InputError(other + " is listed twice; remove one");
    if (find_defect(other)->part != defect.part) continue;
    throw InputError(fmt::format("{} and {} both replace the {}; plant one at a time", other,
                                 defect.name, defect.part));
  }
  names.push_back(defect.name);
}

/// `text` is a gate's check, or a metric, which stands for every gate on it.
void expect_gates(const std::string& text, std::vector<Gate>& gates) {
  const bool is_whole = text.find_first_of("<=>") != std::string::npos;
  const Gate wanted = is_whole ? parse_gate(text) : Gate{.metric = fold_name(text)};
  std::vector<std::string> metrics;
  bool found = false;
  for (Gate& gate : gates) {
    metrics.push_back(gate.metric);
    if (gate.metric != wanted.metric) continue;
    if (is_whole && (gate.comparison != wanted.comparison || gate.limit != wanted.limit)) continue;
    gate.expected_to_fail = found = true;
  }
  if (found) return;
  const std::string fix = has(metrics, wanted.metric) ? "" : did_you_mean(wanted.metric, metrics);
  throw InputError(fmt::format("'{}' matches no gate{}", text,
                               fix.empty() ? "; add it to `gates`, or remove it" : fix));
}

void add_expectation(const YamlNode& node, Scenario& scenario) {
  const std::string& text = text_of(node);
  // Every metric has a dot, and no divergence has.
  if (text.find_first_of(".<=> ") != std::string::npos) return expect_gates(text, scenario.gates);
  const std::string& name = divergence_names()[choose(node, "divergence", divergence_names())];
  if (!has(scenario.expected_divergences, name)) scenario.expected_divergences.push_back(name);
}

}  // namespace

ValueType<std::vector<std::string>> defects_type() {
  return {"a list of names",
          [](const YamlNode& list, Reading& reading) {
            std::vector<std::string> names;
            for (const YamlNode* node : items_of(list))
              read_at(node->place, "defects", [&] { add_defect(*node, reading.scenario, names); });
            return names;
          },
          [](const std::vector<std::string>& names, const Scenario&) { return write_names(names); },
          shape::list_of(shape::words(names_in(all_defects())))};
}

Key<Scenario> expect_key() {
  return {{"expect", "a list of gates, gated metrics or divergences",
           "what should fail; the run passes only if just that does", "none",
           shape::list_of(shape::text())},
          [](Scenario& scenario, const YamlNode& list, Reading&) {
            for (const YamlNode* node : items_of(list))
              read_at(node->place, "expect", [&] { add_expectation(*node, scenario); });
          },
          [](const Scenario& scenario, const Scenario&) {
            std::vector<std::string> names = scenario.expected_divergences;
            for (const Gate& gate : scenario.gates) {
              if (gate.expected_to_fail && !has(names, gate.check)) names.push_back(gate.check);
            }
            return write_names(names);
          }};
}

}  // namespace laglab
