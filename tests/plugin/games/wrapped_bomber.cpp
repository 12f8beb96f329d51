// The built-in bomber behind the plug-in interface, to hold the two against each other.
#include <laglab/game.h>

#include <deque>

#include "game/bomber/bomber.hpp"

namespace laglab {
namespace {

const GameKind& kind() {
  static const GameKind bomber = bomber_kind();
  return bomber;
}

std::vector<laglab_game_field> describe(const Schema& schema) {
  std::vector<laglab_game_field> fields;
  for (const Field& field : schema.fields()) {
    fields.push_back({field.name.c_str(), field.bits, field.flags, field.scale, field.change_bits,
                      field.coarse_bits});
  }
  return fields;
}

struct Level {
  std::unique_ptr<Game> game;
  mutable World world{game->schema()};
  std::size_t body_width = game->schema().body().size();
  std::size_t input_width = game->schema().input.size();
  std::deque<std::vector<laglab_game_field>> fields;
  std::vector<laglab_game_table> tables;
};

const Level& level_at(const void* data) { return *static_cast<const Level*>(data); }

const char* create(const laglab_game_setup* setup, laglab_game_level* made) {
  auto* level = new Level{kind().make({setup->seed, Rate(setup->tick_rate), setup->slots})};
  for (const Table& table : level->game->schema().tables) {
    const auto& fields = level->fields.emplace_back(describe(table.schema));
    level->tables.push_back({table.schema.name().c_str(), fields.data(),
                             static_cast<int>(fields.size()), table.capacity});
  }
  *made = {level, level->tables.data(), static_cast<int>(level->tables.size()),
           level->game->level_hash()};
  return nullptr;
}

/// The game wants a World, so the rows are copied into one and back.
template <class Change>
void in_world(const void* data, const laglab_game_rows* rows, Change change) {
  const Level& level = level_at(data);
  const Row words(rows->words, level.world.words().size());
  copy_row(words, level.world.words());
  change(*level.game, level.world);
  copy_row(level.world.words(), words);
}

void add_player(const void* data, const laglab_game_rows* rows, Slot slot) {
  in_world(data, rows, [&](const Game& game, World& world) { game.add_player(world, slot); });
}

void step_player(const void* data, Word* body, const Word* input) {
  const Level& level = level_at(data);
  level.game->step_player({body, level.body_width}, {input, level.input_width});
}

void step_world(const void* data, const laglab_game_rows* rows, Tick tick) {
  in_world(data, rows, [&](const Game& game, World& world) { game.step_world(world, tick); });
}

void start_round(const void* data, const laglab_game_rows* rows) {
  in_world(data, rows, [](const Game& game, World& world) { game.start_round(world); });
}

void battle(const void* data, void* memory, const laglab_game_senses* senses, Word* input) {
  const Level& level = level_at(data);
  Script*& script = *static_cast<Script**>(memory);
  if (script == nullptr) script = kind().scripts.front().make(*level.game, senses->seed).release();
  const ConstRow body(senses->body, senses->body == nullptr ? 0 : level.body_width);
  const Poses others(reinterpret_cast<const Pose*>(senses->others), senses->other_count);
  script->press({Time(senses->elapsed_ns), body, senses->slot, others}, {input, level.input_width});
}

}  // namespace
}  // namespace laglab

const laglab_game* laglab_game_plugin() {
  using namespace laglab;
  static const auto input = describe(kind().input);
  static const laglab_game_script script{"battle", battle, sizeof(void*)};
  static const laglab_game game{.abi = LAGLAB_GAME_ABI,
                                .name = "bomber",
                                .input = input.data(),
                                .input_count = static_cast<int>(input.size()),
                                .create = create,
                                .add_player = add_player,
                                .step_player = step_player,
                                .step_world = step_world,
                                .start_round = start_round,
                                .scripts = &script,
                                .script_count = 1};
  return &game;
}
