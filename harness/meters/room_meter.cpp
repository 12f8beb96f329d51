#include "meters/room_meter.hpp"

#include <fmt/core.h>

#include "metrics/measure.hpp"

namespace laglab {

ClientMeter& RoomMeter::add_client(std::string name) {
  return *clients_.emplace_back(std::make_unique<ClientMeter>(run_, std::move(name), setup_));
}

void RoomMeter::tick_ran(Tick tick, const World& world) {
  if (tick != next_tick_) {
    run_.diverge("", {"tick_out_of_order", tick, "",
                      fmt::format("tick {} ran where tick {} was due", tick, next_tick_)});
  }
  next_tick_ = tick + 1;
  run_.absorb(hash_words(world.words()));
}

void RoomMeter::finish(RunResult& result) {
  std::vector<const Tally*> tallies;
  for (const auto& client : clients_) {
    client->finish();
    tallies.push_back(&client->tally);
    result.clients.push_back({client->name, measure({&tallies.back(), 1})});
  }
  result.metrics = measure(tallies);
  result.digest = scramble(run_.digest);
  result.divergences = std::move(run_.divergences);
}

}  // namespace laglab
