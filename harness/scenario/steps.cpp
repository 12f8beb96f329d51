#include "scenario/steps.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "catalog/games.hpp"
#include "scenario/block.hpp"
#include "scenario/limits.hpp"

namespace laglab {

namespace {

std::string_view without_degrees(std::string_view text) {
  for (const std::string_view unit : {"degrees", "deg", "°"}) {
    if (fold_name(text).ends_with(unit)) return text.substr(0, text.size() - unit.size());
  }
  return text;
}

/// The nearest value of `field`, as yet unchecked against its range. Angles wrap.
double quantise(const Field& field, double value) {
  const double steps = std::round(value / field.scale);
  if (!field.has(flag::angle)) return steps;
  const double turn = static_cast<double>(field.highest()) + 1;
  return std::fmod(std::fmod(steps, turn) + turn, turn);
}

/// With the fewest decimals that read back as `word`.
std::string spell_field(const Field& field, Word word) {
  constexpr int most_decimals = 17;
  std::string text;
  for (int decimals = 0; decimals <= most_decimals; ++decimals) {
    text = fmt::format("{:.{}f}", word * field.scale, decimals);
    if (quantise(field, parse_quantity(text, Unit::number)) == word) break;
  }
  return text;
}

Word read_field(const Field& field, const YamlNode& node) {
  if (field.bits == 1) return read_switch(node) ? 1 : 0;
  const std::string_view text =
      field.has(flag::angle) ? without_degrees(text_of(node)) : text_of(node);
  const double word = quantise(field, parse_quantity(text, Unit::number));
  if (!(word >= field.lowest() && word <= field.highest())) {
    throw InputError(fmt::format("'{}' is out of range; give {} to {}", node.text,
                                 spell_field(field, field.lowest()),
                                 spell_field(field, field.highest())));
  }
  return static_cast<Word>(word);
}

YamlPtr write_field(const Field& field, Word word) {
  if (field.bits == 1) return yaml_literal("true");
  const std::string number = spell_field(field, word);
  return field.has(flag::angle) ? yaml_text(number + "deg") : yaml_literal(number);
}

std::vector<ScriptStep> read_steps(const YamlNode& list, const Schema& input, Reading& reading) {
  static const ValueType<Time> length = time_type(1ms, limits::duration);
  std::vector<std::string> keys{"for"};
  for (const Field& field : input.fields()) keys.push_back(fold_name(field.name));
  std::vector<ScriptStep> steps;
  for (const YamlNode* node : items_of(list)) {
    require_keys(*node, keys);
    const YamlNode* duration = node->find("for");
    if (duration == nullptr)
      refuse(node->place, "this step has no length; add one such as `for: 500ms`");
    ScriptStep step{.input = std::vector<Word>(input.size())};
    read_at(duration->place, "for", [&] { step.duration = length.read(*duration, reading); });
    for (std::size_t index = 0; index < input.size(); ++index) {
      const std::string& name = keys[index + 1];
      if (const YamlNode* value = node->find(name)) {
        read_at(value->place, name,
                [&] { step.input[index] = read_field(input.fields()[index], *value); });
      }
    }
    steps.push_back(std::move(step));
  }
  if (steps.empty()) throw InputError("the list has no steps; add one, or write `script: idle`");
  return steps;
}

}  // namespace

void read_script(ClientSpec& client, const YamlNode& node, Reading& reading) {
  const GameKind& game = reading.scenario.game_kind();
  if (node.is_list() || node.is_map()) {
    client.script.clear();
    client.steps = read_steps(node, game.input, reading);
  } else {
    client.script = game.scripts[choose(node, "script", names_in(game.scripts))].name;
  }
}

YamlPtr write_script(const ClientSpec& client, const Scenario& scenario) {
  if (client.steps.empty()) return yaml_text(client.script);
  const std::vector<Field>& fields = scenario.game_kind().input.fields();
  std::vector<YamlPtr> steps;
  for (const ScriptStep& step : client.steps) {
    std::vector<YamlEntry> entries{{"for", yaml_text(spell_time(step.duration))}};
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (step.input[index] == 0) continue;
      entries.push_back({fields[index].name, write_field(fields[index], step.input[index])});
    }
    steps.push_back(yaml_map(std::move(entries)));
  }
  return yaml_list(std::move(steps));
}

shape::Shape script_shape() {
  std::set<std::string> scripts;
  std::set<std::string> keys{R"("for":)" + shape::quantity(Unit::seconds)};
  for (const GameKind& game : all_games()) {
    for (const ScriptKind& script : game.scripts) scripts.insert(script.name);
    for (const Field& field : game.input.fields()) {
      keys.insert(fmt::format(R"("{}":{{"type":["string","number","boolean"]}})", field.name));
    }
  }
  const shape::Shape step = fmt::format(
      R"({{"type":"object","required":["for"],"properties":{{{}}},"additionalProperties":false}})",
      join({keys.begin(), keys.end()}, ","));
  return shape::any_of({shape::words({scripts.begin(), scripts.end()}), shape::list_of(step)});
}

}  // namespace laglab
