// Takes the server's observations, and holds the meter of each client.
#pragma once

#include <memory>
#include <vector>

#include "meters/client_meter.hpp"

namespace laglab {

/// A client's address is its index.
class RoomMeter final : public ServerObserver {
 public:
  RoomMeter(RunState& run, const MeterSetup& setup) : run_(run), setup_(setup) {}

  ClientMeter& add_client(std::string name);

  void input_ran(Address client, const InputRun& run) override {
    clients_[client]->inputs.ran(run);
  }
  void tick_ran(Tick tick, const World& world) override;
  void snapshot_sent(Address client, Tick tick, std::uint64_t content_hash) override {
    clients_[client]->snapshots.sent(tick, content_hash);
  }

  std::vector<const Tally*> tallies() const;

  /// Ends the run, and gives `result` its metrics, digest and divergences.
  void finish(RunResult& result);

 private:
  RunState& run_;
  MeterSetup setup_;
  std::vector<std::unique_ptr<ClientMeter>> clients_;
  Tick next_tick_ = 0;
};

}  // namespace laglab
