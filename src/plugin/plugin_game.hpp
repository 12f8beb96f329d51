// The game interface over a plug-in's C functions, with a check on all that they write.
#pragma once

#include <memory>

#include "game/game.hpp"
#include "game/script.hpp"
#include "plugin/call_log.hpp"
#include "plugin/laglab/game.h"
#include "plugin/range_check.hpp"

namespace laglab {

/// For one thread. Its steps and its scripts throw PluginFault.
class PluginGame final : public Game {
 public:
  /// `settings` has a value for each of the plug-in's. Throws std::invalid_argument if the plug-in
  /// refuses them, or describes a bad level.
  PluginGame(const laglab_game& code, const GameSetup& setup,
             const std::vector<std::string>& settings, CallLog& calls);
  PluginGame(const PluginGame&) = delete;
  PluginGame& operator=(const PluginGame&) = delete;

  const GameSchema& schema() const override { return schema_; }
  std::uint64_t level_hash() const override { return level_.hash; }

  void start_round(World& world) const override;
  void add_player(World& world, Slot slot) const override;
  void step_player(Row body, ConstRow input) const override;
  void step_world(World& world, Tick tick) const override;

  /// `index` is into the plug-in's scripts.
  std::unique_ptr<Script> make_script(std::size_t index, std::uint64_t seed) const;

 private:
  class Bot;

  const laglab_game_rows* rows_of(World& world) const;
  void check(const World& world, const char* culprit) const;

  const laglab_game& code_;
  CallLog& calls_;
  laglab_game_level level_;
  GameSchema schema_;
  RangeCheck input_check_;
  RangeCheck body_check_;
  /// Made when it is first needed, which on a server's client is never.
  mutable std::optional<RangeCheck> world_check_;
  mutable std::vector<laglab_game_rows> rows_;
};

}  // namespace laglab
