// What endpoints report as it happens. They give facts; the harness compares both ends and grades.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/ring.hpp"
#include "core/time.hpp"
#include "core/vec3.hpp"
#include "game/weapons.hpp"
#include "game/world.hpp"
#include "net/datagram.hpp"

namespace laglab {

/// Inputs are numbered by the tick that they are meant for.
using InputNumber = Tick;

/// A spectator's.
inline constexpr Slot no_slot = -1;

/// A broken check.
struct Fault {
  std::string name;
  Tick tick = 0;
  std::string field;
  std::string message;
};

/// A snapshot's body met the prediction for the same input.
struct Reconciliation {
  InputNumber acked = 0;
  /// How far the present body moved.
  Vec3 moved;
  bool snapped = false;
};

/// The client's body for an input is not the one that a snapshot gives.
struct Misprediction {
  /// The input of the last body that came from the server; empty if that is no longer kept.
  std::optional<InputNumber> since;
  InputNumber acked;
  /// The client's body after each input, from `since` to `acked`.
  const RowRing& bodies;
  ConstRow server;
};

/// What one frame showed of the player's own body.
struct OwnFrame {
  Vec3 position;
  /// Where the client's simulation had it, before any smoothing.
  Vec3 simulated;
  Word life = 1;
  /// The newest input whose effect can be seen.
  InputNumber shown = 0;
};

/// What one frame showed of everything else.
struct RemoteFrame {
  /// The moment that it depicts, by the server's clock.
  Time moment{};
  Poses poses;
  /// Something was drawn past the newest that is known of it.
  bool extrapolated = false;
};

/// Something that happens once, and so cannot be left to the next snapshot.
struct GameEvent {
  enum class Kind : std::uint8_t { shot, hit, kill };

  Kind kind = Kind::shot;
  Tick tick = 0;
  Slot shooter = 0;
  /// 0 for a shot.
  Slot victim = 0;
  /// The weapon, or for a hit the hitbox.
  int detail = 0;

  bool operator==(const GameEvent&) const = default;
};

class ClientObserver {
 public:
  virtual ~ClientObserver() = default;

  /// A connection begins. Nothing that was said about inputs or frames before still holds.
  virtual void joined() = 0;
  virtual void pressed(InputNumber number, ConstRow input) = 0;
  /// Prediction does not move the body for this input, which has just been pressed.
  virtual void passed_over(InputNumber /*number*/) {}
  /// The first prediction for an input; replays are not reported.
  virtual void predicted(InputNumber number, ConstRow body) = 0;
  /// What the input's shot would meet on this client's screen.
  virtual void aimed(InputNumber number, std::optional<Hit> hit) = 0;
  /// A usable snapshot, newer than any before, came in the datagram now being received.
  virtual void snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) = 0;
  virtual void event_taken(const GameEvent& event) = 0;
  /// Comes before the reconciliation that mends it. Without it, fewer causes can be told.
  virtual void mispredicted(const Misprediction& /*misprediction*/) {}
  virtual void reconciled(const Reconciliation& reconciliation) = 0;
  virtual void measured_round_trip(Time round_trip) = 0;
  /// One frame. Either part may be missing.
  virtual void drew(const OwnFrame* own, const RemoteFrame* others) = 0;
  virtual void diverged(Fault fault) = 0;
};

/// The server dealt with one of a player's input numbers.
struct InputRun {
  InputNumber number = 0;
  /// As it came from the client; empty if it had not come.
  ConstRow input;
  /// Where that left the body.
  ConstRow body;
  /// What the body was moved with; empty if it was not moved.
  ConstRow applied;
};

/// The server's verdict on a shot.
struct ShotRun {
  Slot shooter = 0;
  InputNumber number = 0;
  Time rewind{};
  /// It asked for more than that.
  bool clamped = false;
  std::optional<Hit> hit;
  /// A hit does not wound a victim that has died since.
  bool wounded = false;
  bool killed = false;
};

/// Why the server turned a datagram away.
enum class Refusal : std::uint8_t { oversize, rate, unreadable, token, order };
inline constexpr std::size_t refusal_count = static_cast<std::size_t>(Refusal::order) + 1;

class ServerObserver {
 public:
  virtual ~ServerObserver() = default;

  virtual void seated(Address client, Slot slot) = 0;
  /// The client left, was kicked, or stayed away for too long.
  virtual void unseated(Address client) = 0;
  virtual void timed_out(Address client) = 0;
  /// A hello found no free place.
  virtual void had_no_room(Address /*client*/) {}
  virtual void refused(Address client, Refusal refusal) = 0;
  virtual void input_ran(Address client, const InputRun& run) = 0;
  virtual void shot_ran(const ShotRun& shot) = 0;
  virtual void tick_ran(Tick tick, const World& world) = 0;
  virtual void snapshot_sent(Address client, Tick tick, std::uint64_t content_hash,
                             int datagrams) = 0;
  /// The entities, other than its own body, that the snapshot of `tick` tells the client of.
  virtual void showed(Address /*client*/, Tick /*tick*/, std::span<const EntityId> /*ids*/) {}
  /// The first time only.
  virtual void event_sent(Address client, const GameEvent& event) = 0;
};

}  // namespace laglab
