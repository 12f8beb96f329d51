// What endpoints report as it happens. They give facts; the harness compares both ends and grades.
#pragma once

#include <cstdint>
#include <string>

#include "core/time.hpp"
#include "core/vec3.hpp"
#include "game/world.hpp"
#include "net/datagram.hpp"

namespace laglab {

/// Inputs are numbered by the tick that they are meant for.
using InputNumber = Tick;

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
  /// Metres that the present body moved.
  double distance = 0;
  bool snapped = false;
};

/// What one frame showed of the player's own body.
struct OwnFrame {
  Vec3 position;
  /// The newest input whose effect can be seen.
  InputNumber shown = 0;
};

class ClientObserver {
 public:
  virtual ~ClientObserver() = default;

  virtual void pressed(InputNumber number, ConstRow input) = 0;
  /// The first prediction for an input; replays are not reported.
  virtual void predicted(InputNumber number, ConstRow body) = 0;
  /// A usable snapshot, newer than any before, came in the datagram now being received.
  virtual void snapshot_taken(Tick tick, std::uint64_t content_hash, std::size_t bytes) = 0;
  virtual void reconciled(const Reconciliation& reconciliation) = 0;
  virtual void measured_round_trip(Time round_trip) = 0;
  virtual void drew(const OwnFrame& frame) = 0;
  virtual void diverged(Fault fault) = 0;
};

/// The server dealt with one of a player's input numbers.
struct InputRun {
  InputNumber number = 0;
  /// As it came from the client; empty if it had not come.
  ConstRow input;
  /// Where that left the body.
  ConstRow body;
};

class ServerObserver {
 public:
  virtual ~ServerObserver() = default;

  virtual void input_ran(Address client, const InputRun& run) = 0;
  virtual void tick_ran(Tick tick, const World& world) = 0;
  virtual void snapshot_sent(Address client, Tick tick, std::uint64_t content_hash) = 0;
};

}  // namespace laglab
