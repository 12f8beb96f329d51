// One tick of a whole game from every slot's input: all that peers, replays and sync tests run.
#pragma once

#include <cstdint>
#include <vector>

#include "game/game.hpp"

namespace laglab {

/// The word before each slot's input. A body comes and goes with its player.
enum class Presence : std::uint8_t { absent, playing, restarts_round };

/// A tick's inputs are one row: for each slot, its presence and then its input.
inline std::size_t frame_width(const GameSchema& schema) { return 1 + schema.input.size(); }

/// The world before tick 0, with no bodies yet.
World starting_world(const Game& game);

/// It holds nothing from one tick to the next.
class PeerTicker {
 public:
  PeerTicker(const Game& game, std::uint64_t level_seed);

  void step(World& world, Tick tick, ConstRow inputs);

 private:
  ConstRow input_of(ConstRow inputs, Slot slot) const {
    return inputs.subspan(slot * width_ + 1, width_ - 1);
  }
  void shoot(World& world, Tick tick, ConstRow inputs);

  const Game& game_;
  const GameSchema& schema_;
  const Weapons* weapons_;
  std::uint64_t level_seed_;
  std::size_t width_;
  std::vector<std::size_t> aimed_fields_;
  std::vector<Pose> poses_;
  std::vector<std::pair<Shot, Hit>> hits_;
};

}  // namespace laglab
