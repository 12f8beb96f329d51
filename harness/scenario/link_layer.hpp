// The link keys that one place in a scenario sets, to be laid over those set before it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "net/link_settings.hpp"

namespace laglab {

struct TraceFile;

struct TraceChoice : TraceReplay {
  /// Relative to the scenario's file.
  std::string file;
  /// The same object as `trace`.
  std::shared_ptr<const TraceFile> source;

  bool operator==(const TraceChoice&) const = default;
};

struct NetemChoice : NetemSettings {
  /// As the user wrote them.
  std::string options = "none";

  bool operator==(const NetemChoice&) const = default;
};

struct LinkPatch {
  std::optional<Time> latency;
  std::optional<Time> jitter;
  std::optional<DelayShape> distribution;
  std::optional<bool> jitter_reorders;
  std::optional<double> loss;
  std::optional<Burst> burst;
  std::optional<double> reorder;
  std::optional<double> duplicate;
  std::optional<double> corrupt;
  std::optional<double> rate;
  std::optional<QueueLimit> queue;
  std::optional<int> mtu;
  std::optional<Cycle> outage;
  std::optional<Cycle> hold;
  std::optional<TraceChoice> replay;
  std::optional<NetemChoice> netem;
  std::optional<Transport> transport;

  bool operator==(const LinkPatch&) const = default;
};

/// One `network:` block, its preset and plain keys already folded into each direction.
struct LinkLayer {
  LinkPatch up;
  LinkPatch down;

  const LinkPatch& patch(Direction direction) const {
    return direction == Direction::up ? up : down;
  }
  bool operator==(const LinkLayer&) const = default;
};

/// Overwrites in `earlier` whatever `patch` sets.
void lay_over(const LinkPatch& patch, LinkPatch& earlier);

/// Overwrites in `settings` whatever `layer` sets for `direction`, and what a stream needs to know
/// of the opposite one.
void apply_layer(const LinkLayer& layer, Direction direction, LinkSettings& settings);

}  // namespace laglab
