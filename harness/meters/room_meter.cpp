#include "meters/room_meter.hpp"

#include <fmt/core.h>

#include "metrics/measure.hpp"

namespace laglab {

ClientMeter& RoomMeter::add_client(std::string name) {
  const auto index = static_cast<int>(clients_.size());
  return *clients_.emplace_back(
      std::make_unique<ClientMeter>(run_, index, std::move(name), setup_));
}

void RoomMeter::tick_ran(Tick tick, const World& world) {
  if (tick != next_tick_) {
    run_.diverge("", {"tick_out_of_order", tick, "",
                      fmt::format("tick {} ran where tick {} was due", tick, next_tick_)});
  }
  next_tick_ = tick + 1;
  run_.absorb(hash_words(world.words()));
}

std::vector<const Tally*> RoomMeter::tallies() const {
  std::vector<const Tally*> all;
  all.reserve(clients_.size());
  for (const auto& client : clients_) all.push_back(&client->subject.tally);
  return all;
}

void RoomMeter::finish(RunResult& result) {
  result.clients.reserve(clients_.size());
  for (const auto& client : clients_) {
    client->finish();
    const Tally* tally = &client->subject.tally;
    result.clients.push_back({client->subject.name, measure({&tally, 1})});
  }
  result.metrics = measure(tallies());
  result.digest = scramble(run_.digest);
  result.divergences = std::move(run_.divergences);
}

}  // namespace laglab
