#include "game/duel/moves.hpp"

#include "core/maths.hpp"

namespace laglab::duel {

namespace {

// In metres a second.
constexpr double walking_speed = 3;
constexpr double sliding_speed = 2;
constexpr Time jump_time = 650ms;

}  // namespace

Moves::Moves(Rate tick_rate, Word stage_width)
    : stage_width_(stage_width),
      walk_(nearest(walking_speed * units_per_metre / tick_rate.hertz())),
      slide_(nearest(sliding_speed * units_per_metre / tick_rate.hertz())) {
  const auto ticks = [&](Time span) { return static_cast<Word>(tick_rate.ticks_covering(span)); };
  for (std::size_t index = 0; index < attacks.size(); ++index) {
    const Attack& attack = attacks[index];
    ticks_[index] = {ticks(attack.start_up) + ticks(attack.recovery), ticks(attack.recovery),
                     ticks(attack.stun)};
  }
  const std::int64_t flight = ticks(jump_time);
  for (std::int64_t left = 0; left < flight; ++left) {
    heights_.push_back(
        static_cast<Word>(4 * left * (flight - left) * jump_height / (flight * flight)));
  }
}

void Moves::step(Row body, ConstRow input) const {
  Stance stance = Stance::of(body);
  if (stance.busy > 0) --stance.busy;
  // Bounded, because the row may have come from the network or a file.
  const auto take_off = static_cast<Word>(heights_.size()) - 1;
  if (stance.airborne > 0) stance.airborne = std::min(stance.airborne - 1, take_off);

  if (stance.busy == 0) {
    choose_action(stance, input);
    if (stance.airborne == 0 && input[input_field::jump] != 0) stance.airborne = take_off;
  } else if (const std::size_t attack = attack_index(stance.action); attack < attacks.size()) {
    stance.strikes = stance.strikes || stance.busy == ticks_[attack].recovery;
  }
  const std::int64_t x = std::int64_t{body[body_field::x]} + stride(stance, input);
  body[body_field::x] = static_cast<Word>(std::clamp<std::int64_t>(x, 0, stage_width_));
  body[body_field::y] = heights_[stance.airborne];
  body[body_field::stance] = stance.packed();
}

/// A block comes before any attack, and keeps its facing so that a fighter can back away.
void Moves::choose_action(Stance& stance, ConstRow input) const {
  const bool is_low = input[input_field::crouch] != 0 && stance.airborne == 0;
  stance.strikes = false;
  if (input[input_field::block] != 0) {
    stance.action = is_low ? Action::block_low : Action::block_high;
    return;
  }
  if (input[input_field::walk] != 0) stance.faces_left = input[input_field::walk] < 0;
  stance.action = is_low ? Action::crouch : Action::stand;
  for (std::size_t attack = 0; attack < attacks.size(); ++attack) {
    if (input[input_field::punch + attack] == 0) continue;
    stance.action = static_cast<Action>(static_cast<std::size_t>(Action::punch) + attack);
    stance.busy = ticks_[attack].whole;
    return;
  }
}

Word Moves::stride(const Stance& stance, ConstRow input) const {
  if (stance.action == Action::stunned) return -stance.forward() * slide_;
  const Word full = std::max(input[input_field::walk], -full_stick) * walk_ / full_stick;
  if (stance.action == Action::stand) return input[input_field::dash] != 0 ? 2 * full : full;
  return stance.airborne > 0 ? full : full / 2;
}

}  // namespace laglab::duel
