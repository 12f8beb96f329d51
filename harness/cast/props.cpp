#include "cast/props.hpp"

#include "cast/foreign/reports.hpp"
#include "catalog/games.hpp"
#include "core/random.hpp"
#include "endpoint/observer.hpp"

namespace laglab {

Props::Props(const Scenario& played, std::uint64_t run_seed)
    : scenario(played),
      seed(run_seed),
      level_seed(scenario.level_seed.value_or(seed)),
      kind(scenario.game_kind()),
      game(build_game(level_seed)) {
  if (scenario.model == Model::foreign) {
    reported_schema =
        foreign::reported_schema(game->schema().input, static_cast<int>(scenario.clients.size()));
  }
  Slot next = 0;
  for (const ClientSpec& client : scenario.clients)
    seats_.push_back(client.spectator ? no_slot : next++);
}

std::shared_ptr<const Game> Props::build_game(std::uint64_t wanted_level) const {
  return kind.make({wanted_level, scenario.tick_rate, scenario.slot_count(), scenario.level_size,
                    scenario.rules});
}

std::shared_ptr<const Game> Props::game_of(std::uint64_t wanted_level) const {
  return wanted_level == level_seed ? game : build_game(wanted_level);
}

const std::shared_ptr<const Game>& Props::game_on(int client) const {
  if (!scenario.game_code) return game;
  copies_.resize(scenario.clients.size());
  if (!copies_[client]) copies_[client] = build_game(level_seed);
  return copies_[client];
}

std::uint64_t Props::seed_of(int client, std::string_view purpose) const {
  return stream_seed(stream_seed(seed, "client " + scenario.clients[client].name), purpose);
}

std::unique_ptr<Script> Props::make_script(int client) const {
  const ClientSpec& spec = scenario.clients[client];
  if (spec.spectator) return make_idle_script();
  if (spec.script.empty()) return make_step_script(game->schema().input, spec.steps, spec.loop);
  return find_script(kind, spec.script)->make(*game_on(client), seed_of(client, "script"));
}

std::unique_ptr<Script> Props::make_bot(Slot slot) const {
  return find_script(kind, scenario.bots)
      ->make(*game, hash_combine(stream_seed(seed, "bots"), slot));
}

}  // namespace laglab
