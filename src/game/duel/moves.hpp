// What a fighter can do: the attacks, and one tick of its own movement.
#pragma once

#include <array>
#include <vector>

#include "game/duel/fields.hpp"
#include "game/game.hpp"

namespace laglab::duel {

struct Attack {
  /// Before the blow lands, and after it until the fighter can act again.
  Time start_up;
  Time recovery;
  /// How long the victim can do nothing.
  Time stun;
  Word reach;
  Word damage;
};

/// From `Action::punch` on. Only a punch stuns for longer than it takes to throw another, and its
/// victim slides out of reach.
inline constexpr std::array<Attack, 4> attacks{{{65ms, 150ms, 250ms, centimetres(90), 6},
                                                {130ms, 250ms, 300ms, centimetres(130), 10},
                                                {180ms, 350ms, 450ms, centimetres(140), 12},
                                                {350ms, 400ms, 600ms, centimetres(110), 20}}};

/// Past the end of `attacks` for an action that is none.
constexpr std::size_t attack_index(Action action) {
  return static_cast<std::size_t>(action) - static_cast<std::size_t>(Action::punch);
}

class Moves {
 public:
  Moves(Rate tick_rate, Word stage_width);

  void step(Row body, ConstRow input) const;
  Word stun_ticks(Action attack) const { return ticks_[attack_index(attack)].stun; }

 private:
  struct AttackTicks {
    Word whole;
    Word recovery;
    Word stun;
  };

  void choose_action(Stance& stance, ConstRow input) const;
  Word stride(const Stance& stance, ConstRow input) const;

  Word stage_width_;
  /// In units a tick.
  Word walk_;
  Word slide_;
  std::array<AttackTicks, attacks.size()> ticks_{};
  /// By the ticks left in a jump.
  std::vector<Word> heights_;
};

}  // namespace laglab::duel
