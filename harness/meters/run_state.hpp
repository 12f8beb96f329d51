// What all the meters of one run share: the true time, the digest and the broken checks.
#pragma once

#include <string>
#include <vector>

#include "core/hash.hpp"
#include "endpoint/observer.hpp"
#include "game/game.hpp"
#include "meters/recorder.hpp"
#include "meters/sliding_second.hpp"
#include "metrics/result.hpp"
#include "metrics/tally.hpp"

namespace laglab {

struct RunState {
  Rate tick_rate;
  Time warmup{};
  Time now{};
  /// When the datagram that an endpoint is being handed arrived.
  Time arrival{};
  /// When the present server ran tick 0.
  Time server_origin{};
  std::uint64_t digest = 0;
  std::vector<Divergence> divergences;
  std::vector<Recorder*> recorders;

  Time time_of(Tick tick) const { return server_origin + tick_rate.time_of(tick); }
  bool is_measuring() const { return now >= warmup; }
  void absorb(std::uint64_t value) { digest = (digest ^ value) * golden_step + (digest >> 32); }

  /// Keeps the first of each name for each client; the rest would follow from it.
  void diverge(const std::string& client, Fault fault);
  /// The same, for a fault found now.
  void diverge_now(const std::string& client, std::string name, std::string message);
};

struct MeterSetup {
  const GameSchema& schema;
  /// The most ticks that can pass between the two ends' reports of one thing.
  Tick span;
  double correction_threshold;
  /// Null for a game with no shots.
  const Weapons* weapons = nullptr;
  /// What to run ticks again with, to find a correction's cause; null if there is nothing.
  const Game* game = nullptr;
};

/// Whom a meter measures, and where its findings go.
struct Subject {
  RunState& run;
  int index;
  std::string name;
  Tally tally;

  /// By direction, over all of its links.
  std::array<SlidingSecond, 2> last_seconds;
  bool is_spectator = false;
  /// It may send what it never pressed, and is owed no place in the room.
  bool cheats = false;
  double clock_drift = 0;
  Time joins{};
  /// When it left or was kicked. Nothing is expected of it after that.
  Time leaves = never;
  /// It has got into the game.
  bool has_played = false;
  bool is_seated = false;
  bool found_room_full = false;
  Slot slot = no_slot;
  /// The server has restarted, and what the client says may still be about the old one.
  bool is_of_old_server = false;

  bool is_present() const { return run.now >= joins && run.now < leaves; }
  void leave() { leaves = std::min(leaves, run.now); }
  void diverge(Fault fault) const { run.diverge(name, std::move(fault)); }
  void record(Signal signal, Time time, double value) const {
    for (Recorder* recorder : run.recorders) recorder->sampled(index, signal, time, value);
  }
};

}  // namespace laglab
