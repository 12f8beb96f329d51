// The raw counts and samples of one client's run, after warm-up. The registry makes metrics of
// them.
#pragma once

#include <array>
#include <cstdint>

#include "endpoint/observer.hpp"
#include "metrics/cause.hpp"
#include "metrics/histogram.hpp"
#include "net/link.hpp"

namespace laglab {

struct LinkTally {
  std::int64_t sent = 0;
  std::int64_t delivered = 0;
  std::int64_t duplicated = 0;
  std::int64_t reordered = 0;
  std::int64_t corrupted = 0;
  std::int64_t resent = 0;
  std::int64_t dropped = 0;
  /// By `DropCause`.
  std::array<std::int64_t, drop_cause_count> dropped_by{};
  std::int64_t runs_of_drops = 0;
  std::int64_t payload_bytes = 0;
  std::int64_t wire_bytes = 0;
  std::int64_t peak_wire_bytes = 0;
  Histogram delay;
};

struct FrameTally {
  std::int64_t drawn = 0;
  std::int64_t with_others = 0;
  std::int64_t extrapolated = 0;
  std::int64_t frozen = 0;
  std::int64_t discontinuities = 0;
  std::int64_t own_discontinuities = 0;
  /// Frames whose entities could be set against the server's list, and those that differed.
  std::int64_t roll_calls = 0;
  std::int64_t mismatched = 0;
  std::int64_t drawing_faults = 0;
  double warp = 0;
  Histogram delay;
  Histogram error;
};

struct ShotTally {
  std::int64_t fired = 0;
  std::int64_t hit = 0;
  std::int64_t too_late = 0;
  std::int64_t kills = 0;
  std::int64_t clamped = 0;
  /// Shots that both ends reported.
  std::int64_t compared = 0;
  std::int64_t disagreed = 0;
  Histogram rewind;
  Histogram peek_advantage;

  std::int64_t wounds_taken = 0;
  std::int64_t behind_cover = 0;
  std::int64_t deaths = 0;

  std::int64_t events_lost = 0;
  Histogram event_latency;
};

struct PeerTally {
  std::int64_t frames = 0;
  std::int64_t stalled_frames = 0;
  Histogram waits;
  Histogram rollback_depth;
  std::int64_t guesses = 0;
  std::int64_t wrong_guesses = 0;
  std::int64_t worst_work = 0;
  Histogram input_delay;
  double advantage = 0;
  std::int64_t advantage_samples = 0;
  std::int64_t dropped = 0;
};

struct ProxyLinkTally {
  /// The link's settings, each summed over the datagrams that met it.
  double loss = 0;
  double latency = 0;
  double jitter = 0;
  double duplicate = 0;
  double reorder = 0;
  double corrupt = 0;
  Histogram gap;
};

struct ProxyTally {
  bool is_used = false;
  std::int64_t flows = 0;
  std::int64_t turned_away = 0;
  std::int64_t server_refusals = 0;
  std::int64_t kernel_drops = 0;
  std::int64_t memory_drops = 0;
  Histogram lateness;
  ProxyLinkTally up;
  ProxyLinkTally down;
};

struct Tally {
  /// How long the client was measured for.
  double seconds = 0;
  /// It plays in the built-in room, which alone reports shots, sessions and refusals.
  bool has_room = false;

  Histogram prediction_error;
  std::int64_t prediction_resets = 0;
  std::int64_t reconciliations = 0;
  std::int64_t snaps = 0;
  Histogram correction_size;
  /// By `Cause`.
  std::array<std::int64_t, causes.size()> corrections_by_cause{};

  std::int64_t inputs_due = 0;
  std::int64_t inputs_missed = 0;
  std::int64_t actions_pressed = 0;
  std::int64_t actions_run = 0;
  Histogram input_latency;
  Histogram input_response;

  Histogram snapshot_gap;
  Histogram snapshot_bytes;
  Histogram snapshot_fragments;
  std::int64_t snapshots_lost = 0;
  Histogram round_trip;

  FrameTally frames;
  ShotTally shots;
  PeerTally peer;
  ProxyTally proxy;

  Histogram recovery;
  std::int64_t reconnects = 0;
  std::int64_t timeouts = 0;
  std::int64_t slots_lost = 0;
  /// By `Refusal`.
  std::array<std::int64_t, refusal_count> refused{};

  LinkTally up;
  LinkTally down;
};

}  // namespace laglab
