// A scenario's machines and links in virtual time, with its cast on them, and its timed events.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "cast/cast.hpp"
#include "sim/driver.hpp"
#include "sim/timeline.hpp"

namespace laglab {

class Stage {
 public:
  Stage(const Props& props, RunState& run, RoomMeter& meter, Cast& cast);

  /// When the next event or turn is due.
  Time next_time() const { return std::min(timeline_.next_time(), driver_.next_time()); }
  /// Plays the events and turns that are due before `end`.
  void play_until(Time end);
  /// Hands over what has arrived since each machine's last turn, so that it does not count as
  /// still awaited, and checks the links' books.
  void close();

 private:
  /// A wire, and how to find its settings as events come and go.
  struct Route {
    Wire& wire;
    std::function<LinkSettings()> settings;
  };

  struct Seat {
    Machine& machine;
    std::vector<Route> routes;
  };

  Machine& add_client_machine(int index);
  void join_to_server(int index);
  void join_peers(int from, int to);
  /// How long turns can go on before any that follows could depend on one of them.
  Time lookahead() const;
  void apply(const Timeline::Change& change);
  void apply_to_server(const Event& event, bool starts);

  const Props& props_;
  RunState& run_;
  RoomMeter& meter_;
  Cast& cast_;
  Timeline timeline_;
  std::deque<LinkMeter> peer_meters_;
  Driver driver_;
  Machine* server_ = nullptr;
  /// How many `restart_server` events are keeping it down.
  int downtimes_ = 0;
  std::vector<Seat> seats_;
};

}  // namespace laglab
