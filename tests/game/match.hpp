// A room of scripted players with no network, stepped in the order that a peer session uses.
#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "game/game_kind.hpp"

namespace laglab::test {

inline bool fits(const Schema& schema, ConstRow row) {
  return std::ranges::equal(row, schema.fields(), [](Word value, const Field& field) {
    return value >= field.lowest() && value <= field.highest();
  });
}

class Match {
 public:
  /// Slots take `script_names` in turn; a name that the game lacks presses nothing.
  Match(const GameKind& kind, const GameSetup& setup,
        const std::vector<std::string_view>& script_names)
      : game(kind.make(setup)),
        world(game->schema()),
        inputs(setup.slots, std::vector<Word>(kind.input.size())),
        tick_rate_(setup.tick_rate) {
    game->start_round(world);
    for (Slot slot = 0; slot < setup.slots; ++slot) {
      game->add_player(world, slot);
      const std::string_view name = script_names[slot % script_names.size()];
      const auto found = std::find_if(kind.scripts.begin(), kind.scripts.end(),
                                      [&](const ScriptKind& it) { return it.name == name; });
      scripts.push_back(found == kind.scripts.end()
                            ? make_idle_script()
                            : found->make(*game, 1000 * setup.level_seed + slot));
    }
  }

  const Schema& schema_of(EntityId id) const {
    return game->schema().tables[world.table_of(id)].schema;
  }
  bool is_alive(Slot slot) const { return schema_of(slot).is_alive(world.row(slot)); }
  Vec3 position(EntityId id) const { return schema_of(id).position(world.row(id)); }

  /// Whether every value fits its field.
  bool is_in_range() const {
    for (EntityId id = 0; id < world.size(); ++id) {
      if (!fits(schema_of(id), world.row(id))) return false;
    }
    return true;
  }

  std::vector<Pose> poses() const {
    std::vector<Pose> all;
    for (EntityId id = 0; id < world.size(); ++id) {
      if (!world.exists(id) || !schema_of(id).has_position()) continue;
      all.push_back(pose_of(id, schema_of(id), world.row(id)));
    }
    return all;
  }

  /// Lets the scripts choose `inputs`, and runs them.
  void play() {
    drawn = poses();
    for (Slot slot = 0; slot < std::ssize(scripts); ++slot) {
      std::vector<Pose> others = drawn;
      std::erase_if(others, [&](const Pose& pose) { return pose.id == slot; });
      std::fill(inputs[slot].begin(), inputs[slot].end(), 0);
      scripts[slot]->press({tick_rate_.time_of(tick), world.row(slot), slot, others}, inputs[slot]);
    }
    run_tick();
  }

  /// Runs `inputs` as they stand.
  void run(int ticks) {
    for (int count = 0; count < ticks; ++count) {
      drawn = poses();
      run_tick();
    }
  }

  std::unique_ptr<Game> game;
  World world;
  std::vector<std::unique_ptr<Script>> scripts;
  std::vector<std::vector<Word>> inputs;
  Tick tick = 0;
  /// The poses before the last tick, which its shots met, and those shots.
  std::vector<Pose> drawn;
  std::vector<std::pair<Shot, std::optional<Hit>>> shots;
  int kills = 0;

 private:
  void run_tick() {
    const Weapons* weapons = game->weapons();
    shots.clear();
    for (Slot slot = 0; slot < std::ssize(inputs); ++slot) {
      if (!is_alive(slot)) continue;
      game->step_player(world.row(slot), inputs[slot]);
      if (weapons == nullptr || !weapons->pull_trigger(world.row(slot), inputs[slot])) continue;
      if (const auto shot = weapons->aim(slot, world.row(slot), inputs[slot], tick * 4096 + slot)) {
        shots.emplace_back(*shot, weapons->cast(*shot, drawn));
      }
    }
    for (const auto& [shot, hit] : shots) {
      if (hit && is_alive(hit->victim) && weapons->wound(world, tick, shot, *hit)) ++kills;
    }
    game->step_world(world, tick++);
  }

  Rate tick_rate_;
};

}  // namespace laglab::test
