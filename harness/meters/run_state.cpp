#include "meters/run_state.hpp"

namespace laglab {

void RunState::diverge(const std::string& client, Fault fault) {
  for (const Divergence& known : divergences) {
    if (known.name == fault.name && known.client == client) return;
  }
  for (Recorder* recorder : recorders)
    recorder->diverged(client, std::min(now, time_of(fault.tick)));
  divergences.push_back({std::move(fault.name), fault.tick, client, std::move(fault.field),
                         std::move(fault.message)});
}

void RunState::diverge_now(const std::string& client, std::string name, std::string message) {
  diverge(client,
          {std::move(name), tick_rate.tick_at(now - server_origin), "", std::move(message)});
}

}  // namespace laglab
