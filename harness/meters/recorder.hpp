// Watches a run moment by moment, for plots and traces. Watching never changes the run.
#pragma once

#include <array>
#include <string_view>

#include "core/vec3.hpp"
#include "meters/parting.hpp"
#include "net/link.hpp"
#include "wire/schema.hpp"

namespace laglab {

enum class Signal : std::uint8_t { error, correction, gap, rtt, bytes_up, bytes_down };

/// The metric that each signal's samples belong to.
inline constexpr std::array<std::string_view, 6> signal_metrics{
    "prediction.error",  "corrections.size",   "snapshots.gap", "rtt",
    "bandwidth.up.wire", "bandwidth.down.wire"};

/// Clients are numbered as in the scenario, and times are true ones. The warm-up is included.
class Recorder {
 public:
  virtual ~Recorder() = default;

  virtual void sent(int /*client*/, Direction, Time, std::size_t /*bytes*/, const SendOutcome&) {}
  /// Called at the receiver's next turn, which may be after `delivery.arrival`.
  virtual void delivered(int /*client*/, Direction, const Delivery&) {}
  /// The two `bytes` signals are the wire bytes sent in the second up to now.
  virtual void sampled(int /*client*/, Signal, Time, double /*value*/) {}
  /// One predicted tick, in order.
  virtual void compared(int /*client*/, Time, Vec3 /*predicted*/, Vec3 /*actual*/) {}
  /// A correction after the warm-up, and a jump of the client's own body with none behind it.
  virtual void corrected(int /*client*/, Time, double /*distance*/, const Parting&) {}
  virtual void misdrew(int /*client*/, Time, Tick /*shown*/, double /*distance*/) {}
  /// The first time that this client's step is found to differ from the game's.
  virtual void simulations_parted(int /*client*/, Time, const Parting&) {}
  /// The run has gained a divergence. The name is empty for the room.
  virtual void diverged(const std::string& /*client*/, Time) {}
  /// Between peers: a tick is final at this client. `inputs` are every slot's, and `state` is what
  /// they led to.
  virtual void confirmed(int /*client*/, Tick, ConstRow /*inputs*/, ConstRow /*state*/) {}
  /// An event of the scenario starts or ends.
  virtual void event_changed(int /*event*/, Time, bool /*starts*/) {}
};

}  // namespace laglab
