#include "netcode/authoritative/room_format.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace laglab {

namespace {

/// Quake III's 32 baselines at its usual rates, and a second's worth at higher ones.
std::int64_t baselines_for(Rate snapshot_rate) {
  const auto second = static_cast<std::uint64_t>(snapshot_rate.ticks_covering(1s));
  return static_cast<std::int64_t>(std::bit_ceil(std::max<std::uint64_t>(32, second)));
}

/// A small room is cheap to send whole. In a large one, 40 m holds two or three dozen players.
double interest_for(int slots) { return slots <= 32 ? 0 : 40; }

}  // namespace

Tick history_ticks_for(Rate ticks, const NetcodeSettings& netcode) {
  // An input waits out the slack and both send intervals as well as the round trip.
  return ticks.ticks_covering(netcode.max_rtt) +
         netcode.input_slack.value_or(ticks.ticks_covering(most_auto_slack)) +
         Cadence(netcode.snapshot_rate, ticks).longest_gap() +
         Cadence(netcode.input_rate, ticks).longest_gap() + 1;
}

RoomFormat::RoomFormat(const GameSchema& game_schema, Rate ticks, const NetcodeSettings& netcode)
    : schema(game_schema),
      tick_rate(ticks),
      settings(netcode),
      snapshots(netcode.snapshot_rate, ticks),
      input_messages(netcode.input_rate, ticks),
      history_ticks(history_ticks_for(ticks, netcode)),
      baseline_count(baselines_for(netcode.snapshot_rate)),
      snapshot_interval(ticks.time_of(snapshots.longest_gap())),
      mtu(netcode.mtu.value_or(safe_mtu)),
      interest(netcode.interest.value_or(interest_for(schema.slots()))),
      input_codec(schema.input),
      one_shot_fields(schema.input.with(flag::one_shot)),
      aimed_fields(schema.input.with(flag::aimed)),
      own(schema.body(), netcode.rng_sync == RngSync::count ? flag::generator_state : 0,
          Precision::exact),
      hash(hash_combine(schema.input.hash(), own.schema().hash())) {
  for (const Table& table : schema.tables) {
    table_of.insert(table_of.end(), table.capacity, static_cast<std::uint8_t>(tables.size()));
    tables.emplace_back(table.schema, flag::owner_only, Precision::coarse);
    hash = hash_combine(hash_combine(hash, table.schema.hash()), table.capacity);
  }
  for (const Rate rate : {ticks, netcode.snapshot_rate, netcode.input_rate}) {
    hash = hash_combine(hash, rate.millihertz());
  }
  hash = hash_combine(hash, static_cast<std::uint64_t>(netcode.input_mode));
  hash = hash_combine(hash, netcode.budget > 0 ? 1 : 0);
}

void RoomFormat::hold(ConstRow input, Row held) const {
  copy_row(input, held);
  for (const std::size_t field : one_shot_fields) held[field] = 0;
  for (const std::size_t field : aimed_fields) held[field] = 0;
}

}  // namespace laglab
