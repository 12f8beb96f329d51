#include "catalog/foreign_game.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <mutex>

#include "catalog/games.hpp"
#include "catalog/parcel.hpp"
#include "catalog/shared_library.hpp"
#include "catalog/worker.hpp"
#include "metrics/errors.hpp"
#include "plugin/game_outline.hpp"
#include "plugin/plugin_game.hpp"

namespace laglab {

namespace {

using Settings = std::vector<std::pair<std::string, std::string>>;

struct OutlineLayout {
  static void members(auto& each, Field& field) {
    each("name", field.name);
    each("bits", field.bits);
    each("flags", field.flags);
    each("scale", field.scale);
    each("change_bits", field.change_bits);
    each("coarse_bits", field.coarse_bits);
  }
  static void members(auto& each, GameOutline& outline) {
    each("name", outline.name);
    each("input", outline.input);
    each("scripts", outline.scripts);
    each("settings", outline.settings);
    each("most_players", outline.most_players);
  }
};

/// Gives `use` a fresh copy of the plug-in.
template <class Use>
auto with_plugin(const std::string& path, Use use) {
  worker_calls().enter({"dlopen"});
  const SharedLibrary library(path);
  const laglab_game* code = library.function<decltype(laglab_game_plugin)>(
      "laglab_game_plugin", "a game defines after including <laglab/game.h>")();
  try {
    if (code == nullptr) throw std::invalid_argument("laglab_game_plugin returned NULL");
    library.require_abi(code->abi, LAGLAB_GAME_ABI, "laglab/game.h");
    return use(*code);
  } catch (const std::invalid_argument& error) {
    throw InputError(fmt::format("the plug-in {}: {}", path, error.what()));
  }
}

GameOutline ask_for_outline(const std::string& path, Time timeout) try {
  const auto describe = [&](const WorkerOutput&) {
    return pack<OutlineLayout>(with_plugin(path, outline_of));
  };
  return unpack<GameOutline, OutlineLayout>(run_in_worker(describe, {.timeout = timeout}));
} catch (const WorkerFailure& failure) {
  throw InputError(fmt::format("{} cannot be loaded: {}", path, failure.what()));
}

/// A sweep or a hunt builds thousands of scenarios from one file.
GameOutline known_outline(const std::string& path, Time timeout) {
  namespace fs = std::filesystem;
  static std::mutex guard;
  static std::map<std::pair<fs::path, fs::file_time_type>, GameOutline> known;
  require_library_file(path);
  const std::lock_guard lock(guard);
  const std::pair key{fs::absolute(path), fs::last_write_time(path)};
  if (!known.contains(key)) known.emplace(key, ask_for_outline(path, timeout));
  return known.at(key);
}

/// In the plug-in's order.
Settings settle(const GameOutline& outline, const Settings& chosen) {
  Settings all = outline.settings;
  for (const auto& [name, value] : chosen) {
    const auto found = std::ranges::find(all, name, &Settings::value_type::first);
    if (found != all.end()) {
      found->second = value;
      continue;
    }
    std::string known;
    for (const auto& setting : all) known += (known.empty() ? "" : ", ") + setting.first;
    throw InputError(fmt::format("{} has no setting '{}'; it has {}", outline.name, name,
                                 known.empty() ? "none" : known));
  }
  return all;
}

}  // namespace

GameKind load_game_kind(const std::string& path, Settings& settings, Time timeout) {
  const GameOutline outline = known_outline(path, timeout);
  settings = settle(outline, settings);
  std::vector<std::string> values;
  for (const auto& setting : settings) values.push_back(setting.second);
  // An empty value could not be read back, and is the default anyway.
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  std::ranges::sort(settings);

  GameKind kind{.name = outline.name,
                .input = {"input", outline.input},
                .most_players = outline.most_players};
  kind.make = [path, values](const GameSetup& setup) {
    return with_plugin(path, [&](const laglab_game& code) {
      return std::make_unique<PluginGame>(code, setup, values, worker_calls());
    });
  };
  for (std::size_t index = 0; index < outline.scripts.size(); ++index) {
    kind.scripts.push_back(
        {outline.scripts[index], "", [index](const Game& game, std::uint64_t seed) {
           return dynamic_cast<const PluginGame&>(game).make_script(index, seed);
         }});
  }
  return with_common_scripts(std::move(kind));
}

}  // namespace laglab
