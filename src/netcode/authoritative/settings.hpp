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
  /// A press that comes too late for its tick runs on a later one.
  bool late_presses = true;
  /// The worst round trip that the input history covers; past it there is nothing to replay.
  Time max_rtt = 3s;
  /// Queue mode: how many commands' worth of time a late client may catch up on at once.
  Time command_credit = 500ms;
  /// An error under `snap_distance` metres is eased out over `smoothing`; a larger one snaps.
  double snap_distance = 2;
  Time smoothing = 100ms;
  RngSync rng_sync = RngSync::count;

  /// For clients that have none of their own; empty is the tick rate.
  std::optional<Rate> frame_rate;
  /// Empty follows the link.
  std::optional<Time> interpolation_delay;
  Time max_extrapolation = 100ms;

  bool lag_compensation = true;
  Time max_rewind = 200ms;
  /// Also limits the rewind to what this client's connection could need.
  bool rewind_clamp = true;
  /// A player killed on a tick still fires on it.
  bool simultaneous_hits = true;
  bool secret_spread = false;
  bool resend_events = true;

  /// The largest datagram to send; empty is what any path on the internet carries.
  std::optional<int> mtu;
  /// How many metres a client is told about; 0 is everything, and empty suits the room's size.
  std::optional<double> interest;
  /// Bytes of snapshots a second for each client; 0 is no limit.
  double budget = 0;
  /// Sends fewer snapshots while they queue on the way.
  bool backoff = true;

  Time timeout = 5s;
  /// How long the slot of a client that timed out waits for its token.
  Time keep_slot = 60s;
  /// The command credit, and the limits on the size and rate of messages.
  bool safeguards = true;
};

}  // namespace laglab
