#include "game/duel/spar.hpp"

#include <cstdlib>
#include <optional>

#include "core/maths.hpp"
#include "core/random.hpp"
#include "game/duel/moves.hpp"

namespace laglab::duel {

namespace {

/// A person changes their grip about five times a second.
constexpr int shortest_hold_ms = 120;
constexpr int longest_hold_ms = 280;
constexpr Word fighting_distance = centimetres(140);
constexpr Word dashing_distance = centimetres(300);

/// How far to the right the nearest living fighter is.
std::optional<Word> nearest_gap(const Senses& senses) {
  std::optional<Word> least;
  for (const Pose& pose : senses.others) {
    const Word gap = nearest(pose.position.x * units_per_metre) - senses.body[body_field::x];
    if (pose.is_alive() && (!least || std::abs(gap) < std::abs(*least))) least = gap;
  }
  return least;
}

class Spar final : public Script {
 public:
  explicit Spar(std::uint64_t seed) : random_(seed) {}

  void press(const Senses& senses, Row input) override {
    if (senses.body.empty() || !is_alive(senses.body)) return;
    if (senses.elapsed >= next_choice_) {
      next_choice_ = senses.elapsed + 1ms * random_.between(shortest_hold_ms, longest_hold_ms);
      held_ = {};
      if (const auto gap = nearest_gap(senses)) choose(*gap);
    }
    copy_row(held_, input);
  }

 private:
  void choose(Word gap) {
    const Word towards = gap < 0 ? -full_stick : full_stick;
    const std::uint32_t tenth = random_.below(10);
    if (std::abs(gap) > fighting_distance) {
      held_[input_field::walk] = towards;
      held_[input_field::dash] = std::abs(gap) > dashing_distance ? 1 : 0;
      held_[input_field::jump] = tenth == 0 ? 1 : 0;
    } else if (tenth < 5) {
      held_[input_field::walk] = towards;
      held_[input_field::punch + random_.below(attacks.size())] = 1;
    } else if (tenth < 8) {
      held_[input_field::block] = 1;
      held_[input_field::crouch] = random_.between(0, 1);
    } else {
      held_[input_field::walk] = -towards;
      held_[input_field::jump] = random_.between(0, 1);
    }
  }

  Random random_;
  std::array<Word, input_field::count> held_{};
  Time next_choice_{};
};

}  // namespace

std::unique_ptr<Script> make_spar(std::uint64_t seed) { return std::make_unique<Spar>(seed); }

}  // namespace laglab::duel
