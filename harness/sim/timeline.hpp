// A scenario's events as a sequence of starts and ends, and the link settings that they make.
#pragma once

#include <vector>

#include "scenario/scenario.hpp"
#include "sim/agenda.hpp"

namespace laglab {

class Timeline {
 public:
  struct Change {
    int index;
    const Event& event;
    bool starts;
  };

  explicit Timeline(const Scenario& scenario);

  Time next_time() const { return changes_.next_time(); }
  Change take();

  /// The scenario's layer, then the client's, then those of the events now on it.
  LinkSettings link_settings(int client, Direction direction) const;

  /// The same between peers: at each layer the receiver's `down` keys, then the sender's `up` keys.
  LinkSettings link_between(int sender, int receiver) const;

 private:
  const Scenario& scenario_;
  Agenda changes_;
  std::vector<bool> lasting_;
  /// For each client, the indices of the events now on it, in order.
  std::vector<std::vector<int>> events_on_;
};

}  // namespace laglab
