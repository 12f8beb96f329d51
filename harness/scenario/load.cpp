#include "scenario/load.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "scenario/checks.hpp"
#include "scenario/foreign_keys.hpp"
#include "scenario/keys.hpp"
#include "scenario/limits.hpp"
#include "scenario/overrides.hpp"

namespace laglab {

namespace {

/// The defaults that follow from the tick rate and the model.
void settle_defaults(Scenario& scenario, const YamlNode& root) {
  const YamlNode* netcode = root.find("netcode");
  const auto is_given = [&](std::string_view key) {
    return netcode != nullptr && netcode->find(key) != nullptr;
  };
  if (!is_given("input_delay") && scenario.model == Model::rollback)
    scenario.netcode.input_delay = 0;
  if (!is_given("input_rate")) scenario.netcode.input_rate = scenario.tick_rate;
  if (!is_given("snapshot_rate") &&
      scenario.netcode.snapshot_rate.hertz() > scenario.tick_rate.hertz()) {
    scenario.netcode.snapshot_rate = scenario.tick_rate;
  }
}

/// The seed is left out, so that all the seeds of a variant share the text.
std::string settings_json(const Scenario& scenario) {
  std::vector<YamlEntry> entries = write_keys(scenario_keys(), scenario, scenario);
  std::erase_if(entries, [](const YamlEntry& entry) { return entry.key == "seed"; });
  return to_json(*yaml_map(std::move(entries)));
}

}  // namespace

ScenarioSource read_scenario_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(limits::file_bytes + 1, '\0');
  if (file) file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    throw InputError(fmt::format("{}: cannot be read ({}); give the path of a scenario file", path,
                                 std::generic_category().message(errno)));
  }
  text.resize(file.gcount());
  return read_scenario_text(text, path);
}

ScenarioSource read_scenario_text(std::string_view text, const std::string& file) {
  const Place start{std::make_shared<std::string>(file), 1, 1};
  YamlNode root = *parse_yaml(text, start);
  if (root.kind == YamlNode::Kind::empty) {
    refuse(start, "the file is empty; `laglab init` writes a scenario to start from");
  }
  if (!root.is_map()) {
    refuse(root.place, "this is not a scenario; write `key: value` lines, as `laglab init` does");
  }
  // As in Compose files, `x-` keys only hold anchors.
  std::erase_if(root.entries, [](const YamlEntry& entry) { return entry.key.starts_with("x_"); });
  if (root.find("clients") == nullptr)
    root.entries.push_back({"clients", yaml_text("1", start), start});
  return {file, std::make_shared<YamlNode>(std::move(root))};
}

Scenario build_scenario(const ScenarioSource& source, const Params& overrides) {
  YamlPtr root = source.root;
  for (const auto& [key, value] : overrides) root = with_override(*root, key, value);

  Scenario scenario{.name = std::filesystem::path(source.file).stem().string(),
                    .file = source.file,
                    .params = overrides};
  admit_code(*root, scenario);
  Reading reading{scenario};
  const YamlNode* model = root->find("model");
  reading.model_is_overridden = model != nullptr && model->place.is_override();
  read_block(scenario_keys(), *root, scenario, reading);
  settle_defaults(scenario, *root);
  check_timing(scenario, *root);
  check_netcode(scenario, *root);
  check_peers(scenario, *root);
  check_links(scenario, *root);
  scenario.settings = std::make_shared<std::string>(settings_json(scenario));
  return scenario;
}

std::string effective_yaml(const Scenario& scenario) {
  return to_yaml(*yaml_map(write_keys(scenario_keys(), scenario, scenario)));
}

}  // namespace laglab
