// Takes the server's observations, and holds the meter of each client.
#pragma once

#include <memory>
#include <vector>

#include "meters/client_meter.hpp"

namespace laglab {

/// A client's address is its index. Other addresses are nobody's.
class RoomMeter final : public ServerObserver {
 public:
  RoomMeter(RunState& run, const MeterSetup& setup);

  ClientMeter& add_client(std::string name);
  ClientMeter& client(int index) { return *clients_[index]; }

  void seated(Address client, Slot slot) override;
  void unseated(Address client) override;
  void timed_out(Address client) override;
  void had_no_room(Address client) override {
    if (ClientMeter* meter = at_address(client)) meter->subject.found_room_full = true;
  }
  void refused(Address client, Refusal refusal) override;
  void input_ran(Address client, const InputRun& run) override {
    if (ClientMeter* meter = at_address(client)) {
      meter->inputs.ran(run);
      meter->causes.ran(run);
    }
  }
  void shot_ran(const ShotRun& shot) override;
  void tick_ran(Tick tick, const World& world) override;
  void snapshot_sent(Address client, Tick tick, std::uint64_t content_hash,
                     int datagrams) override {
    if (ClientMeter* meter = at_address(client))
      meter->snapshots.sent(tick, content_hash, datagrams);
  }
  void showed(Address client, Tick tick, std::span<const EntityId> ids) override {
    if (ClientMeter* meter = at_address(client)) meter->presence.shown(tick, ids);
  }
  void event_sent(Address client, const GameEvent& event) override {
    if (ClientMeter* meter = at_address(client)) meter->shots.event_sent(event);
  }

  /// A new server starts now, from tick 0.
  void server_restarted();

  std::vector<const Tally*> tallies() const;
  /// The field in which some client's simulation first differed from the game's, or empty.
  std::string unequal_field() const;

  /// Ends the run, and gives `result` its metrics, digest and divergences.
  void finish(RunResult& result);

 private:
  ClientMeter* at_address(Address address) const {
    return static_cast<std::size_t>(address) < clients_.size() ? clients_[address].get() : nullptr;
  }
  void judge_wound(const ShotRun& shot, ClientMeter* shooter, ClientMeter& victim) const;

  RunState& run_;
  MeterSetup setup_;
  Truth truth_;
  std::vector<std::unique_ptr<ClientMeter>> clients_;
  /// Null for a bot or an empty slot.
  std::vector<ClientMeter*> by_slot_;
};

}  // namespace laglab
