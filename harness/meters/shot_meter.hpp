// Sets one client's screen against the server's verdicts on its shots, and follows the events that
// it is told.
#pragma once

#include <optional>

#include "core/fifo.hpp"
#include "core/ring.hpp"
#include "meters/run_state.hpp"

namespace laglab {

class ShotMeter {
 public:
  /// The two ends' reports of one shot are at most `span` inputs apart.
  ShotMeter(Subject& subject, Tick span) : subject_(subject), span_(span) {}

  void start_over() { aimed_.reset(); }
  void aimed(InputNumber number, std::optional<Hit> hit);
  void ran(const ShotRun& shot);

  void event_sent(const GameEvent& event);
  void event_taken(const GameEvent& event);

 private:
  struct Aimed {
    InputNumber number = -1;
    std::optional<Hit> hit;
  };

  struct Awaited {
    GameEvent event;
    Time happened{};
  };

  void lose_oldest_event();

  Subject& subject_;
  RunState& run_ = subject_.run;
  ShotTally& tally_ = subject_.tally.shots;
  Tick span_;
  /// Most clients never shoot.
  std::optional<Ring<Aimed>> aimed_;
  Fifo<Awaited> awaited_;
};

}  // namespace laglab
