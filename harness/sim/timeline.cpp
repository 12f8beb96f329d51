#include "sim/timeline.hpp"

#include <algorithm>

namespace laglab {

Timeline::Timeline(const Scenario& scenario)
    : scenario_(scenario), lasting_(scenario.events.size()), events_on_(scenario.clients.size()) {
  for (std::size_t index = 0; index < scenario.events.size(); ++index) {
    changes_.add(scenario.events[index].at, static_cast<int>(index));
  }
}

Timeline::Change Timeline::take() {
  const Time now = changes_.next_time();
  const int index = changes_.take();
  const Event& event = scenario_.events[index];
  const bool starts = !lasting_[index];
  lasting_[index] = starts;
  for (const int client : event.clients) {
    std::vector<int>& events = events_on_[client];
    const auto place = std::lower_bound(events.begin(), events.end(), index);
    if (starts) {
      events.insert(place, index);
    } else {
      events.erase(place);
    }
  }
  if (starts) {
    changes_.add(now + event.length(), index);
  } else if (event.every > Time{}) {
    changes_.add(now - event.length() + event.every, index);
  }
  return {index, event, starts};
}

LinkSettings Timeline::link_settings(int client, Direction direction) const {
  LinkSettings settings;
  apply_layer(scenario_.network, direction, settings);
  apply_layer(scenario_.clients[client].network, direction, settings);
  for (const int index : events_on_[client]) {
    apply_layer(scenario_.events[index].network, direction, settings);
  }
  return settings;
}

}  // namespace laglab
