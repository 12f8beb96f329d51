// The tuning of the server-authoritative model, which both ends share.
#pragma once

#include <cstdint>
#include <optional>

#include "core/time.hpp"

namespace laglab {

enum class InputMode : std::uint8_t { tick, queue };

/// What snapshots say of the body's generator.
enum class RngSync : std::uint8_t { count, state };

/// The most input frames in one message.
inline constexpr int max_input_frames = 128;

struct NetcodeSettings {
  /// Neither rate is above the tick rate.
  Rate snapshot_rate{20};
  Rate input_rate{60};
  InputMode input_mode = InputMode::tick;
  /// 1 to `max_input_frames`.
  int redundancy = 8;
  bool prediction = true;
  /// In ticks; empty is `auto`. Only `InputMode::tick` has slack.
  std::optional<int> input_slack;
  /// The worst round trip that the input history covers; past it there is nothing to replay.
  Time max_rtt = 3s;
  /// Queue mode: how many commands' worth of time a late client may catch up on at once.
  Time command_credit = 500ms;
  /// An error under `snap_distance` metres is eased out over `smoothing`; a larger one snaps.
  double snap_distance = 2;
  Time smoothing = 100ms;
  RngSync rng_sync = RngSync::count;
};

}  // namespace laglab
