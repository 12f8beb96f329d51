#include "meters/room_meter.hpp"

#include <fmt/core.h>

#include "metrics/measure.hpp"

namespace laglab {

RoomMeter::RoomMeter(RunState& run, const MeterSetup& setup)
    : run_(run), setup_(setup), truth_(setup.schema, setup.span), by_slot_(setup.schema.slots()) {}

ClientMeter& RoomMeter::add_client(std::string name) {
  Subject subject{run_, static_cast<int>(clients_.size()), std::move(name)};
  return *clients_.emplace_back(std::make_unique<ClientMeter>(std::move(subject), setup_, truth_));
}

void RoomMeter::seated(Address client, Slot slot) {
  ClientMeter* meter = at_address(client);
  if (meter == nullptr) return;
  Subject& subject = meter->subject;
  if (subject.has_played && run_.is_measuring()) ++subject.tally.slots_lost;
  subject.is_seated = true;
  subject.slot = slot;
  if (slot != no_slot) by_slot_[slot] = meter;
}

void RoomMeter::unseated(Address client) {
  ClientMeter* meter = at_address(client);
  if (meter == nullptr) return;
  Subject& subject = meter->subject;
  if (subject.slot != no_slot) by_slot_[subject.slot] = nullptr;
  subject.is_seated = false;
  subject.slot = no_slot;
}

void RoomMeter::timed_out(Address client) {
  ClientMeter* meter = at_address(client);
  if (meter != nullptr && run_.is_measuring()) ++meter->subject.tally.timeouts;
}

void RoomMeter::refused(Address client, Refusal refusal) {
  ClientMeter* meter = at_address(client);
  if (meter != nullptr && run_.is_measuring())
    ++meter->subject.tally.refused[static_cast<int>(refusal)];
}

void RoomMeter::shot_ran(const ShotRun& shot) {
  if (!run_.is_measuring()) return;
  ClientMeter* shooter = by_slot_[shot.shooter];
  if (shooter != nullptr) shooter->shots.ran(shot);
  if (shot.wounded && by_slot_[shot.hit->victim] != nullptr)
    judge_wound(shot, shooter, *by_slot_[shot.hit->victim]);
}

void RoomMeter::judge_wound(const ShotRun& shot, ClientMeter* shooter, ClientMeter& victim) const {
  ShotTally& taken = victim.subject.tally.shots;
  ++taken.wounds_taken;
  taken.deaths += shot.killed ? 1 : 0;
  const Poses poses = truth_.at(truth_.newest());
  if (setup_.weapons != nullptr && !poses.empty() &&
      !setup_.weapons->can_see(poses[shot.shooter].position, poses[shot.hit->victim].position)) {
    ++taken.behind_cover;
  }
  if (shooter == nullptr) return;
  const std::optional<Time> pressed = shooter->inputs.pressed_at(shot.number);
  const std::optional<Time> view_age = victim.frames.view_age();
  if (pressed && view_age) {
    shooter->subject.tally.shots.peek_advantage.add(
        std::max(0.0, to_seconds(run_.now - *pressed + *view_age)));
  }
}

void RoomMeter::tick_ran(Tick tick, const World& world) {
  if (tick != truth_.newest() + 1) {
    run_.diverge("", {"tick_out_of_order", tick, "",
                      fmt::format("tick {} ran where tick {} was due", tick, truth_.newest() + 1)});
  }
  truth_.record(tick, world);
  run_.absorb(hash_words(world.words()));
}

void RoomMeter::server_restarted() {
  run_.server_origin = run_.now;
  truth_.forget();
  for (const auto& client : clients_) {
    unseated(client->subject.index);
    client->server_restarted();
  }
}

std::vector<const Tally*> RoomMeter::tallies() const {
  std::vector<const Tally*> all;
  all.reserve(clients_.size());
  for (const auto& client : clients_) all.push_back(&client->subject.tally);
  return all;
}

std::string RoomMeter::unequal_field() const {
  for (const auto& client : clients_) {
    if (const auto field = client->causes.first_unequal_field())
      return setup_.schema.body().fields()[*field].name;
  }
  return "";
}

void RoomMeter::finish(RunResult& result) {
  result.clients.reserve(clients_.size());
  for (const auto& client : clients_) {
    client->finish();
    const Subject& subject = client->subject;
    const Tally* tally = &subject.tally;
    result.clients.push_back({subject.name, measure({&tally, 1}),
                              !subject.is_spectator && !subject.cheats && subject.leaves == never});
  }
  result.metrics = measure(tallies());
  result.digest = scramble(run_.digest);
  result.divergences = std::move(run_.divergences);
}

}  // namespace laglab
