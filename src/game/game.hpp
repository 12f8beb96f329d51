// The game interface: an immutable level and the rules that step flat state through it.
#pragma once

#include <cstdint>

#include "core/time.hpp"
#include "game/weapons.hpp"
#include "game/world.hpp"

namespace laglab {

/// The choices that a scenario makes about play. Each game heeds those that its kind lists.
struct GameRules {
  /// Slot n plays for team n modulo this; 0 is everyone for themselves.
  int teams = 0;
  /// A round starts over after this long.
  Time round = never;
  /// How long a body stays dead.
  Time respawn = 2s;
  /// Bodies push each other apart, which no client can predict.
  bool player_collision = false;
  /// How many units a strategy game deals out among its slots.
  int units = 800;
};

/// All that a level is made from.
struct GameSetup {
  std::uint64_t level_seed = 1;
  Rate tick_rate{60};
  int slots = 1;
  /// The side of the level in metres; 0 lets the game choose one that suits `slots`.
  double level_size = 0;
  GameRules rules;
};

/// Holds no changing state, so one object can serve any number of endpoints.
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameSchema& schema() const = 0;
  /// Covers the generated level itself, not merely its seed.
  virtual std::uint64_t level_hash() const = 0;

  /// Sets up what is not a player, and puts every existing body at the start of a new life.
  virtual void start_round(World& world) const = 0;
  /// Creates the body of `slot`, alive. The netcode destroys it when its player leaves.
  virtual void add_player(World& world, Slot slot) const = 0;

  /// Moves one living body by one tick. This is all that prediction replays, so it may use only
  /// the level, the input and the body's `predicted` fields.
  virtual void step_player(Row body, ConstRow input) const = 0;
  /// The rest of a tick, after every body has moved.
  virtual void step_world(World& world, Tick tick) const = 0;

  /// Null for a game with no aimed shots.
  virtual const Weapons* weapons() const { return nullptr; }
};

}  // namespace laglab
