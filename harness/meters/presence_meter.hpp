// Sets the entities that one client draws against those that the server was showing it.
#pragma once

#include <span>

#include "core/fifo.hpp"
#include "meters/run_state.hpp"

namespace laglab {

class PresenceMeter {
 public:
  PresenceMeter(Subject& subject, const MeterSetup& setup)
      : subject_(subject), schema_(setup.schema), span_(setup.span) {}

  /// `ids` go up.
  void shown(Tick tick, std::span<const EntityId> ids);
  void drew(const RemoteFrame& frame);
  void server_restarted() { stretches_ = {}; }

 private:
  /// A run of snapshots that showed the same entities.
  struct Stretch {
    Tick first = 0;
    Tick last = 0;
    std::uint64_t digest = 0;
  };

  Subject& subject_;
  const GameSchema& schema_;
  Tick span_;
  Fifo<Stretch> stretches_;
};

}  // namespace laglab
