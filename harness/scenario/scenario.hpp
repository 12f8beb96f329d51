// A checked scenario as plain data: all that a run depends on, besides its seed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cheats/cheat.hpp"
#include "core/time.hpp"
#include "game/game.hpp"
#include "game/script.hpp"
#include "metrics/gate.hpp"
#include "netcode/authoritative/settings.hpp"
#include "netcode/peer/settings.hpp"
#include "scenario/link_layer.hpp"

namespace laglab {

enum class Model : std::uint8_t { authoritative, lockstep, rollback, foreign };

inline constexpr std::array<const char*, 4> model_names{"authoritative", "lockstep", "rollback",
                                                        "your own netcode"};

constexpr const char* name_of(Model model) { return model_names[static_cast<std::size_t>(model)]; }
constexpr bool is_served(Model model) { return model == Model::authoritative; }
constexpr bool is_of_peers(Model model) {
  return model == Model::lockstep || model == Model::rollback;
}

/// The `netcode` keys of every model.
struct NetcodeKeys : NetcodeSettings, PeerSettings {};

struct ClientSpec {
  std::string name;
  /// The name of the entry with a `count` that it comes from; empty for a client on its own.
  std::string group;
  /// A script of the game; empty when `steps` is used.
  std::string script = "random";
  std::vector<ScriptStep> steps;
  bool loop = false;
  LinkLayer network;
  /// How much faster its clock runs than the server's, as a share.
  double clock_drift = 0;
  /// How far into one of the server's ticks its machine starts, as a share; empty is random
  /// under a server, and 0 between peers.
  std::optional<double> tick_phase;
  /// Empty takes the netcode's.
  std::optional<Rate> frame_rate;
  Time join{};
  bool spectator = false;
  Cheat cheat = Cheat::none;
};

enum class Action : std::uint8_t {
  none,
  stall,
  stall_server,
  disconnect,
  leave,
  kick,
  restart_round,
  restart_server,
  flip_bit
};

/// Whether it is over at once unless it is given a length.
constexpr bool is_instant(Action action) { return action >= Action::leave; }

struct Event {
  Time at{};
  /// `never` when it lasts to the end.
  Time duration = never;
  /// 0 when it does not repeat; otherwise above `duration`.
  Time every{};
  /// Indices into `Scenario::clients`, in order.
  std::vector<int> clients;
  /// While several events last, the one later in the file wins.
  LinkLayer network;
  Action action = Action::none;

  /// As `duration`, but 0 for an event that is only an instant action.
  Time length() const {
    return duration == never && is_instant(action) && network == LinkLayer{} ? Time{} : duration;
  }
};

/// A dotted key and the values that a sweep gives it, each as YAML text.
struct Axis {
  std::string key;
  std::vector<std::string> values;
};

/// A user's own game or netcode: a `plugin` or a `command`.
struct ForeignCode {
  /// This and `directory` are spelled as from the scenario's folder.
  std::string plugin;
  std::vector<std::string> command;
  std::string directory;
  /// From the working directory: the library, or the folder in which the command runs.
  std::string path;
  /// In order of their names, which are in lower case.
  Params settings;
  /// Real time without progress after which it counts as hung. No tick takes this long, even on a
  /// crowded build machine.
  Time timeout = 10s;
};

struct GameKind;

struct Scenario {
  std::string name;
  /// Both are copied into the result.
  std::string file;
  Params params;
  /// The effective scenario as JSON text.
  std::shared_ptr<const std::string> settings;

  std::string game = "arena";
  Model model = Model::authoritative;
  /// Both are set for a plug-in's game, and `game` is then the name that it gives itself.
  std::optional<ForeignCode> game_code;
  std::shared_ptr<const GameKind> foreign_game;
  /// Set under `Model::foreign`.
  std::optional<ForeignCode> model_code;
  /// Empty follows the run's seed.
  std::optional<std::uint64_t> level_seed;
  /// In metres; 0 lets the game choose.
  double level_size = 0;
  GameRules rules;
  /// Empty is one for each client that plays.
  std::optional<int> slots;
  /// The script of the server's own players; empty for none.
  std::string bots;
  Time duration = 60s;
  Time warmup = 2s;
  std::uint64_t seed = 1;
  Rate tick_rate{60};
  NetcodeKeys netcode;
  /// A reconciliation that moves the body by more than this many metres is a correction.
  double correction_threshold = 0.001;
  LinkLayer network;
  std::vector<ClientSpec> clients;
  std::vector<Event> events;
  std::vector<std::string> defects;
  std::vector<Gate> gates;
  std::vector<std::string> expected_divergences;

  const GameKind& game_kind() const;
  bool runs_code() const { return game_code || model_code; }

  /// Whom cheats aim at: the first honest player, or the size of `clients` if there is none.
  int victim() const {
    const auto found = std::ranges::find_if(clients, [](const ClientSpec& client) {
      return !client.spectator && client.cheat == Cheat::none;
    });
    return static_cast<int>(found - clients.begin());
  }

  int slot_count() const {
    const auto players = std::ranges::count(clients, false, &ClientSpec::spectator);
    return slots.value_or(std::max(1, static_cast<int>(players)));
  }
};

}  // namespace laglab
