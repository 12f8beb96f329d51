// What a scenario and a seed come to, whatever the netcode: the game, its level and the scripts.
#pragma once

#include <memory>

#include "game/game_kind.hpp"
#include "scenario/scenario.hpp"

namespace laglab {

class Props {
 public:
  Props(const Scenario& played, std::uint64_t run_seed);

  /// A level is immutable, so everybody who asks for the run's own shares it.
  std::shared_ptr<const Game> game_of(std::uint64_t wanted_level) const;

  /// The game as one client's machine has it. That is `game`, except that a plug-in is loaded anew,
  /// so that no two machines share its globals.
  const std::shared_ptr<const Game>& game_on(int client) const;

  /// A stream that follows the client's name, so that adding a client anywhere in the list leaves
  /// the others' draws alone.
  std::uint64_t seed_of(int client, std::string_view purpose) const;
  /// The slot that the client asks for, which counts players alone; `no_slot` for a spectator.
  Slot seat_of(int client) const { return seats_[client]; }

  std::unique_ptr<Script> make_script(int client) const;
  /// The scenario has bots.
  std::unique_ptr<Script> make_bot(Slot slot) const;

  const Scenario& scenario;
  const std::uint64_t seed;
  const std::uint64_t level_seed;
  const GameKind& kind;
  const std::shared_ptr<const Game> game;
  /// What the meters see of a user's netcode, which brings its own simulation.
  std::optional<GameSchema> reported_schema;

 private:
  std::shared_ptr<const Game> build_game(std::uint64_t wanted_level) const;

  std::vector<Slot> seats_;
  mutable std::vector<std::shared_ptr<const Game>> copies_;
};

}  // namespace laglab
