#include "determinism/scripted_match.hpp"

#include <algorithm>

#include "endpoint/observer.hpp"

namespace laglab {

ScriptedMatch::ScriptedMatch(const Props& props)
    : props_(props),
      scenario_(props.scenario),
      schema_(props.game->schema()),
      timeline_(scenario_),
      seats_(schema_.slots()),
      inputs_(seats_.size() * frame_width(schema_)),
      eyes_(schema_) {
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
  eyes_.look(world);
  std::ranges::fill(inputs_, 0);
  const std::size_t width = frame_width(schema_);
  for (Slot slot = 0; slot < schema_.slots(); ++slot) {
    const Seat& seat = seats_[slot];
    const bool is_seated = now >= seat.joins && !seat.has_left;
    if (!is_seated && !seat.bot) continue;
    const Row frame = Row(inputs_).subspan(slot * width, width);
    frame[0] = static_cast<Word>(presence);
    Script& script = is_seated ? *seat.player : *seat.bot;
    script.press(eyes_.senses_of(slot, is_seated ? now - seat.joins : now), frame.subspan(1));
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

}  // namespace laglab
