// A player's hands: what turns time and a view of the game into input.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/time.hpp"
#include "game/pose.hpp"

namespace laglab {

/// What a player can know when choosing the next input.
struct Senses {
  /// How long this player has been playing.
  Time elapsed{};
  /// The player's own body as the client best knows it; empty until it knows one.
  ConstRow body;
  Slot slot = 0;
  /// Every other entity that has a position, as the last frame showed it.
  Poses others;
};

class Script {
 public:
  virtual ~Script() = default;

  /// Called once a tick. `input` arrives all 0, and each field must be left within its range.
  virtual void press(const Senses& senses, Row input) = 0;
};

/// One step of a timed list. Held fields last for `duration`; one-shot fields are pressed once.
struct ScriptStep {
  Time duration{};
  /// A word for each field of the game's input.
  std::vector<Word> input;
};

// The scripts that every game has. `input` must outlive them.
std::unique_ptr<Script> make_idle_script();
std::unique_ptr<Script> make_random_script(const Schema& input, std::uint64_t seed);
/// After the last step the player idles, or starts over if `loop` is set.
std::unique_ptr<Script> make_step_script(const Schema& input, std::vector<ScriptStep> steps,
                                         bool loop);

}  // namespace laglab
