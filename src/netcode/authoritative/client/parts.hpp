// The client's replaceable parts. Each does one small thing, so that another way of doing it, or a
// planted mistake, can stand in without touching the rest.
#pragma once

#include <functional>
#include <memory>

#include "core/ring.hpp"
#include "game/game.hpp"
#include "netcode/authoritative/client/input_history.hpp"

namespace laglab {

/// Moves the predicted body through one input.
class Stepper {
 public:
  virtual ~Stepper() = default;
  virtual void step(const Game& game, Row body, const InputHistory& inputs, InputNumber number) = 0;
};

/// The inputs to replay, and the body after each. `bodies[first - 1]` is the server's.
struct Replay {
  const Game& game;
  Stepper& stepper;
  const InputHistory& inputs;
  RowRing& bodies;
  InputNumber first;
  InputNumber last;
};

class Replayer {
 public:
  virtual ~Replayer() = default;
  virtual void replay(const Replay& replay) = 0;
};

/// A reconciliation as the screen meets it.
struct Adjustment {
  /// Where the server had the body, and how far the present body moved.
  Vec3 server_position;
  Vec3 moved;
  bool snap = false;
};

/// The one source of the position at which the player's own body is drawn.
class Presenter {
 public:
  virtual ~Presenter() = default;
  virtual void adjust(Time now, const Adjustment& adjustment) = 0;
  virtual Vec3 draw(Time now, Vec3 simulated) = 0;
};

/// Gives the game for the level that the server names.
using LevelSource = std::function<std::shared_ptr<const Game>(std::uint64_t level_seed)>;

struct ClientParts {
  LevelSource level_source;
  std::unique_ptr<Stepper> stepper;
  std::unique_ptr<Replayer> replayer;
  std::unique_ptr<Presenter> presenter;
};

ClientParts sound_client_parts(const NetcodeSettings& settings, LevelSource level_source);

}  // namespace laglab
