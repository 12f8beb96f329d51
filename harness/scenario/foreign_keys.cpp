#include "scenario/foreign_keys.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>

#include "catalog/foreign_game.hpp"
#include "catalog/games.hpp"
#include "scenario/load.hpp"
#include "scenario/paths.hpp"

namespace laglab {

namespace {

using Code = ForeignCode;

std::atomic<bool> code_was_allowed{false};

bool is_code_allowed() {
  const char* variable = std::getenv("LAGLAB_ALLOW_CODE");
  return code_was_allowed || (variable != nullptr && std::string_view(variable) == "1");
}

ValueType<std::string> path_type() {
  return {"a path",
          [](const YamlNode& node, Reading& reading) {
            return respelled(*yaml_text(text_of(node), node.place), reading.scenario.file,
                             reading.scenario.file);
          },
          [](const std::string& path, const Scenario&) {
            return path.empty() ? nullptr : yaml_text(path);
          },
          shape::text()};
}

std::vector<std::string> read_command(const YamlNode& node, Reading&) {
  if (!node.is_list() || node.items.empty()) {
    throw InputError("no shell is used, so give a list of words, such as [node, netcode.js]");
  }
  std::vector<std::string> words;
  words.reserve(node.items.size());
  for (const YamlPtr& word : node.items) words.push_back(text_of(*word));
  return words;
}

YamlPtr write_command(const std::vector<std::string>& words, const Scenario&) {
  std::vector<YamlPtr> nodes;
  nodes.reserve(words.size());
  for (const std::string& word : words) nodes.push_back(yaml_text(word));
  return nodes.empty() ? nullptr : yaml_list(std::move(nodes));
}

Params read_settings(const YamlNode& node, Reading&) {
  if (!node.is_map()) throw InputError("give keys with single values, such as {grip: 0.8}");
  Params settings;
  for (const YamlEntry& entry : node.entries) {
    read_at(entry.value->place, entry.key,
            [&] { settings.emplace_back(entry.key, text_of(*entry.value)); });
  }
  std::ranges::sort(settings);
  return settings;
}

YamlPtr write_settings(const Params& settings, const Scenario&) {
  std::vector<YamlEntry> entries;
  for (const auto& [name, value] : settings) entries.push_back({name, yaml_text(value)});
  return entries.empty() ? nullptr : yaml_map(std::move(entries));
}

Key<Code> settings_key() {
  const ValueType<Params> type{
      "keys with single values", read_settings, write_settings,
      R"({"type":"object","additionalProperties":{"type":["string","number","boolean"]}})"};
  return key<Code>("settings", &Code::settings, type, "handed to the code as text");
}

Key<Code> timeout_key() {
  return key<Code>("timeout", &Code::timeout, time_type(100ms, 24h),
                   "real time without progress after which the code counts as hung");
}

Code read_code(const Block<Code>& block, const YamlNode& node, const Scenario& scenario) {
  Code code;
  Reading reading{scenario};
  read_block(block, node, code, reading);
  if (code.plugin.empty() == code.command.empty()) {
    refuse(node.place, &block == &game_code_keys()
                           ? "game: give the `plugin` that holds it"
                           : "model: give either a `plugin` or a `command`");
  }
  if (!code.plugin.empty() && !code.directory.empty()) {
    refuse(node.find("directory")->place, "directory has no effect without `command`; remove it");
  }
  // A command that is typed at a shell means that shell's files.
  if (const YamlNode* command = node.find("command");
      command != nullptr && command->place.is_override() && code.directory.empty()) {
    code.directory = respelled(*yaml_text(".", command->place), scenario.file, scenario.file);
  }
  const std::filesystem::path folder = std::filesystem::path(scenario.file).parent_path();
  code.path = folder / (code.plugin.empty() ? code.directory : code.plugin);
  if (code.path.empty()) code.path += '.';
  return code;
}

std::string what_runs(const Code& code) {
  if (code.command.empty()) return "the library " + code.path;
  return fmt::format("the command {} in {}", to_json(*write_command(code.command, {})), code.path);
}

/// `named` as it is, or else the block that `admit_code` has read into `code`.
Key<Scenario> or_code(Key<Scenario> named, const Block<Code>& block,
                      std::optional<Code> Scenario::*code, void (*adopt)(Scenario&)) {
  named.type += ", or keys (see below)";
  named.shape = shape::any_of({named.shape, shape::block(block.name)});
  named.read = [=, by_name = named.read](Scenario& scenario, const YamlNode& node,
                                         Reading& reading) {
    scenario.*code ? adopt(scenario) : by_name(scenario, node, reading);
  };
  named.write = [=, &block, by_name = named.write](const Scenario& scenario, const Scenario&) {
    return scenario.*code ? yaml_map(write_keys(block, *(scenario.*code), scenario))
                          : by_name(scenario, scenario);
  };
  return named;
}

void adopt_game(Scenario& scenario) {
  Code& code = *scenario.game_code;
  scenario.foreign_game =
      std::make_shared<GameKind>(load_game_kind(code.path, code.settings, code.timeout));
  scenario.game = scenario.foreign_game->name;
}

}  // namespace

void allow_code() { code_was_allowed = true; }

Key<Scenario> game_key() {
  return or_code(
      key<Scenario>("game", &Scenario::game, one_of(names_in(all_games())), "what is played"),
      game_code_keys(), &Scenario::game_code, adopt_game);
}

Key<Scenario> model_key() {
  const auto built_in = enum_type<Model>({model_names.begin(), model_names.end() - 1});
  return or_code(key<Scenario>("model", &Scenario::model, built_in, "the netcode under test"),
                 model_code_keys(), &Scenario::model_code,
                 [](Scenario& scenario) { scenario.model = Model::foreign; });
}

const Block<Code>& game_code_keys() {
  static const Block<Code> block{
      "game_code",
      "your own `game`",
      {key<Code>("plugin", &Code::plugin, path_type(),
                 "a shared library that implements `laglab/game.h`; needs `--allow-code`",
                 "required"),
       settings_key(), timeout_key()}};
  return block;
}

const Block<Code>& model_code_keys() {
  static const Block<Code> block{
      "model_code",
      "your own `model`",
      {key<Code>("plugin", &Code::plugin, path_type(),
                 "a shared library that implements `laglab/netcode.h`; needs `--allow-code`"),
       key<Code>("command", &Code::command,
                 ValueType<std::vector<std::string>>{
                     "a list of words", read_command, write_command,
                     fmt::format(R"({{"type":"array","minItems":1,"items":{}}})", shape::text())},
                 "a program and its arguments, started without a shell; needs `--allow-code`"),
       key<Code>("directory", &Code::directory, path_type(), "where the command runs",
                 "the scenario's folder"),
       settings_key(), timeout_key()}};
  return block;
}

void admit_code(const YamlNode& root, Scenario& scenario) {
  std::vector<std::string> runs;
  Place place;
  const auto admit = [&](std::string_view key, const Block<Code>& block) -> std::optional<Code> {
    const YamlNode* node = root.find(key);
    if (node == nullptr || !node->is_map()) return std::nullopt;
    Code code = read_code(block, *node, scenario);
    if (runs.empty()) place = node->place;
    runs.push_back(what_runs(code));
    return code;
  };
  scenario.game_code = admit("game", game_code_keys());
  scenario.model_code = admit("model", model_code_keys());
  if (runs.empty() || is_code_allowed()) return;
  refuse(place, fmt::format("this scenario would run {}, with all your rights; if you trust that "
                            "code, add --allow-code or set LAGLAB_ALLOW_CODE=1",
                            join(runs, " and ")));
}

}  // namespace laglab
