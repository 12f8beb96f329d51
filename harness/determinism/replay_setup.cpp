#include "determinism/replay_setup.hpp"

#include "scenario/load.hpp"
#include "scenario/yaml_tree.hpp"

namespace laglab {

namespace {

std::vector<YamlEntry> only(const YamlNode& map, const std::vector<std::string_view>& keys) {
  std::vector<YamlEntry> kept = map.entries;
  std::erase_if(kept,
                [&](const YamlEntry& entry) { return std::ranges::count(keys, entry.key) == 0; });
  return kept;
}

}  // namespace

std::string setup_of(const Props& props) {
  const YamlPtr settings = read_scenario_text(*props.scenario.settings, props.scenario.file).root;
  std::vector<YamlEntry> level = only(*settings->find("level"), {"size"});
  level.push_back({"seed", yaml_text(std::to_string(props.level_seed))});
  const YamlPtr slots = yaml_text(std::to_string(props.game->schema().slots()));

  std::vector<YamlEntry> setup = only(*settings, {"game", "tick_rate", "rules"});
  setup.push_back({"level", yaml_map(std::move(level))});
  setup.push_back({"room", yaml_map({{"slots", slots}})});
  return to_json(*yaml_map(std::move(setup)));
}

Scenario scenario_of_setup(const std::string& setup, const std::string& file) try {
  const YamlPtr given = read_scenario_text(setup, file).root;
  // Other keys could make the loader read files.
  const YamlPtr kept = yaml_map(only(*given, {"game", "tick_rate", "rules", "level", "room"}));
  return build_scenario(read_scenario_text(to_json(*kept), file));
} catch (const InputError& error) {
  throw InputError(std::string("this build cannot make the replay's game: ") + error.what());
}

}  // namespace laglab
