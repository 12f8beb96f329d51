// What follows from a game's schemas and the settings, and is the same at both ends.
#pragma once

#include <cstdint>
#include <vector>

#include "core/cadence.hpp"
#include "game/world.hpp"
#include "netcode/authoritative/settings.hpp"
#include "wire/projection.hpp"

namespace laglab {

/// Immutable, so one can serve a room and all its clients.
struct RoomFormat {
  RoomFormat(const GameSchema& game_schema, Rate ticks, const NetcodeSettings& netcode);

  /// How other players see the entity.
  const Projection& seen(EntityId id) const { return tables[table_of[id]]; }
  EntityId entity_count() const { return static_cast<EntityId>(table_of.size()); }

  /// Copies `input` without its presses: what stands in for an input that is missing.
  void hold(ConstRow input, Row held) const;

  GameSchema schema;
  Rate tick_rate;
  NetcodeSettings settings;
  Cadence snapshots;
  Cadence input_messages;
  /// How many ticks of input a client keeps.
  Tick history_ticks;
  /// How many snapshots both ends keep as baselines.
  std::int64_t baseline_count;

  RowCodec input_codec;
  std::vector<std::size_t> one_shot_fields;
  /// How a player sees its own body.
  Projection own;
  std::vector<Projection> tables;
  std::vector<std::uint8_t> table_of;
  std::uint64_t hash;
};

/// The most that `input_slack: auto` adds: past this, a correction hurts less than the delay.
inline constexpr Time most_auto_slack = 250ms;

}  // namespace laglab
