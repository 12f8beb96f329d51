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

LinkSettings Timeline::link_between(int sender, int receiver) const {
  LinkSettings settings;
  const auto lay = [&](const LinkLayer& of_sender, const LinkLayer& of_receiver) {
    LinkLayer both{of_receiver.down, of_sender.down};
    lay_over(of_sender.up, both.up);
    lay_over(of_receiver.up, both.down);
    apply_layer(both, Direction::up, settings);
  };
  lay(scenario_.network, scenario_.network);
  lay(scenario_.clients[sender].network, scenario_.clients[receiver].network);
  std::vector<int> events;
  std::ranges::set_union(events_on_[sender], events_on_[receiver], std::back_inserter(events));
  for (const int index : events) {
    const auto on = [&](int client) {
      return std::ranges::binary_search(events_on_[client], index) ? scenario_.events[index].network
                                                                   : LinkLayer{};
    };
    lay(on(sender), on(receiver));
  }
  return settings;
}

}  // namespace laglab
