#include "plugin/game_outline.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>
#include <stdexcept>

namespace laglab {

namespace {

static_assert(LAGLAB_FIELD_SIGNED == flag::is_signed && LAGLAB_FIELD_POSITION == flag::position &&
              LAGLAB_FIELD_ANGLE == flag::angle && LAGLAB_FIELD_PREDICTED == flag::predicted &&
              LAGLAB_FIELD_OWNER_ONLY == flag::owner_only && LAGLAB_FIELD_LIFE == flag::life &&
              LAGLAB_FIELD_GENERATOR_STATE == flag::generator_state &&
              LAGLAB_FIELD_GENERATOR_DRAWS == flag::generator_draws &&
              LAGLAB_FIELD_ONE_SHOT == flag::one_shot);
constexpr unsigned input_flags = flag::is_signed | flag::angle | flag::one_shot;
constexpr unsigned state_flags = flag::one_shot - 1;

/// Several times the largest built-in game, and still a few megabytes a saved state.
constexpr std::int64_t most_entities = 65'535;
constexpr std::size_t most_script_memory = std::size_t{1} << 26;
constexpr std::size_t longest_name = 64;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

template <class Item>
std::span<const Item> items(const Item* first, std::int32_t count, int least,
                            const std::string& what) {
  require(
      count >= least && count <= static_cast<int>(max_fields),
      fmt::format("the count of {} is {}, but must be {} to {}", what, count, least, max_fields));
  require(first != nullptr || count == 0, fmt::format("the array of {} is NULL", what));
  return {first, static_cast<std::size_t>(count)};
}

/// Scenarios spell these names, and their keys are read in lower case.
std::string new_name(const char* text, const std::string& what, std::set<std::string>& taken) {
  require(text != nullptr && *text != '\0', what + " has no name");
  std::string name = text;
  require(name.size() <= longest_name &&
              name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
          fmt::format("{} is named '{}'; use up to {} lower-case letters, digits and underscores",
                      what, name.substr(0, longest_name), longest_name));
  require(taken.insert(name).second, fmt::format("{} is named '{}', which is taken", what, name));
  return name;
}

Schema read_schema(const std::string& type, const laglab_game_field* first, std::int32_t count,
                   unsigned allowed_flags, std::set<std::string> taken = {}) {
  std::vector<Field> fields;
  for (const laglab_game_field& field : items(first, count, 1, "fields of " + type)) {
    const std::string name = new_name(field.name, "a field of " + type, taken);
    require((field.flags & ~allowed_flags) == 0,
            fmt::format("field {}.{}: the flags {:#x} have no meaning there", type, name,
                        field.flags & ~allowed_flags));
    require(std::isfinite(field.scale),
            fmt::format("field {}.{}: scale is not finite", type, name));
    fields.push_back({name, field.bits, field.flags, field.scale == 0 ? 1 : field.scale,
                      field.change_bits, field.coarse_bits});
  }
  return {type, std::move(fields)};
}

Schema read_input(const laglab_game& game) {
  // A script's step says how long it lasts with `for`.
  return read_schema("input", game.input, game.input_count, input_flags, {"for"});
}

}  // namespace

GameOutline outline_of(const laglab_game& game) {
  std::set<std::string> names;
  GameOutline outline{new_name(game.name, "the game", names), read_input(game).fields()};
  require(game.create != nullptr, "`create` is NULL");
  require(game.add_player != nullptr, "`add_player` is NULL");
  require(game.step_player != nullptr, "`step_player` is NULL");

  names = {"idle", "random", "off"};
  for (const laglab_game_script& script : items(game.scripts, game.script_count, 0, "scripts")) {
    const std::string name = new_name(script.name, "a script", names);
    require(script.press != nullptr, fmt::format("script {}: `press` is NULL", name));
    require(script.memory_size <= most_script_memory,
            fmt::format("script {}: memory_size is above {}", name, most_script_memory));
    outline.scripts.push_back(name);
  }
  names.clear();
  for (const auto& setting : items(game.settings, game.setting_count, 0, "settings")) {
    const std::string name = new_name(setting.name, "a setting", names);
    require(setting.default_value != nullptr, fmt::format("setting {} has no default", name));
    outline.settings.emplace_back(name, setting.default_value);
  }
  if (game.most_players > 0) outline.most_players = game.most_players;
  return outline;
}

GameSchema schema_of(const laglab_game& game, const laglab_game_level& level, int slots) {
  GameSchema schema{read_input(game), {}};
  std::set<std::string> names;
  std::int64_t entities = 0;
  for (const laglab_game_table& table : items(level.tables, level.table_count, 1, "tables")) {
    const std::string name = new_name(table.name, "a table", names);
    entities += table.capacity;
    require(table.capacity >= 0 && entities <= most_entities,
            fmt::format("table {}: the capacity is {}, but all tables must hold 0 to {} together",
                        name, table.capacity, most_entities));
    schema.tables.push_back(
        {read_schema(name, table.fields, table.field_count, state_flags), table.capacity});
  }
  require(schema.slots() == slots,
          fmt::format("table {} is the first, so its capacity must be setup->slots ({}), not {}",
                      schema.body().name(), slots, schema.slots()));
  return schema;
}

}  // namespace laglab
