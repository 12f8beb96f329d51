#include "determinism/scripted_match.hpp"

#include <iterator>

#include "endpoint/observer.hpp"

namespace laglab {

ScriptedMatch::ScriptedMatch(const Props& props)
    : props_(props),
      scenario_(props.scenario),
      schema_(props.game->schema()),
      timeline_(scenario_),
      seats_(schema_.slots()),
      inputs_(seats_.size() * frame_width(schema_)) {
  for (int client = 0; client < std::ssize(scenario_.clients); ++client) {
    const Slot slot = props.seat_of(client);
    if (slot == no_slot || slot >= schema_.slots()) continue;
    seats_[slot].player = props.make_script(client);
    seats_[slot].joins = scenario_.clients[client].join;
  }
  if (scenario_.bots.empty()) return;
  for (Slot slot = 0; slot < schema_.slots(); ++slot) seats_[slot].bot = props.make_bot(slot);
}

ConstRow ScriptedMatch::choose_inputs(const World& world, Tick tick) {
  const Time now = scenario_.tick_rate.time_of(tick);
  const Presence presence = apply_events(now) ? Presence::restarts_round : Presence::playing;
  look(world);
  std::ranges::fill(inputs_, 0);
  const std::size_t width = frame_width(schema_);
  for (Slot slot = 0; slot < schema_.slots(); ++slot) {
    const Seat& seat = seats_[slot];
    const bool is_seated = now >= seat.joins && !seat.has_left;
    if (!is_seated && !seat.bot) continue;
    const Row frame = Row(inputs_).subspan(slot * width, width);
    frame[0] = static_cast<Word>(presence);
    press(is_seated ? *seat.player : *seat.bot, is_seated ? now - seat.joins : now, world, slot,
          frame.subspan(1));
  }
  return inputs_;
}

bool ScriptedMatch::apply_events(Time now) {
  bool restarts = false;
  while (timeline_.next_time() <= now) {
    const auto [index, event, starts] = timeline_.take();
    restarts = restarts || (starts && event.action == Action::restart_round);
    if (event.action != Action::leave && event.action != Action::kick) continue;
    for (const int client : event.clients) {
      const Slot slot = props_.seat_of(client);
      if (slot != no_slot && slot < schema_.slots()) seats_[slot].has_left = true;
    }
  }
  return restarts;
}

void ScriptedMatch::look(const World& world) {
  poses_.clear();
  for (EntityId id = 0; id < world.size(); ++id) {
    const Schema& type = schema_.tables[world.table_of(id)].schema;
    if (!world.exists(id) || !type.has_position()) continue;
    poses_.push_back({id, type.life(world.row(id)), type.position(world.row(id))});
  }
}

void ScriptedMatch::press(Script& script, Time elapsed, const World& world, Slot slot, Row input) {
  others_.clear();
  std::ranges::copy_if(poses_, std::back_inserter(others_),
                       [&](const Pose& pose) { return pose.id != slot; });
  script.press({elapsed, world.exists(slot) ? world.row(slot) : ConstRow{}, slot, others_}, input);
}

}  // namespace laglab
