// What follows from a game's schemas and the settings, and is the same at both ends.
#pragma once

#include <cstdint>
#include <vector>

#include "core/cadence.hpp"
#include "game/world.hpp"
#include "netcode/authoritative/settings.hpp"
#include "wire/projection.hpp"

namespace laglab {

/// How many ticks of input a client keeps.
Tick history_ticks_for(Rate ticks, const NetcodeSettings& netcode);

/// Immutable, so one can serve a room and all its clients.
struct RoomFormat {
  RoomFormat(const GameSchema& game_schema, Rate ticks, const NetcodeSettings& netcode);

  /// How other players see the entity.
  const Projection& seen(EntityId id) const { return tables[table_of[id]]; }
  EntityId entity_count() const { return static_cast<EntityId>(table_of.size()); }

  /// Copies `input` without its presses and shots: what stands in for an input that is missing.
  void hold(ConstRow input, Row held) const;

  GameSchema schema;
  Rate tick_rate;
  NetcodeSettings settings;
  Cadence snapshots;
  Cadence input_messages;
  Tick history_ticks;
  /// How many snapshots both ends keep as baselines.
  std::int64_t baseline_count;
  /// The most time between two snapshots.
  Time snapshot_interval;
  /// The settings of these names, with `auto` settled.
  int mtu;
  double interest;

  RowCodec input_codec;
  std::vector<std::size_t> one_shot_fields;
  std::vector<std::size_t> aimed_fields;
  /// How a player sees its own body.
  Projection own;
  std::vector<Projection> tables;
  std::vector<std::uint8_t> table_of;
  std::uint64_t hash;
};

/// The most that `input_slack: auto` adds: past this, a correction hurts less than the delay.
inline constexpr Time most_auto_slack = 250ms;

/// What `interpolation_delay: auto` keeps in hand beyond one snapshot interval, at the least and
/// at the most. A longer gap is an outage, which no delay should try to cover.
inline constexpr Time least_interpolation_margin = 25ms;
inline constexpr Time most_interpolation_margin = 250ms;

/// What QUIC takes every path to carry.
inline constexpr int safe_mtu = 1200;

}  // namespace laglab
