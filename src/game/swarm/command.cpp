#include "game/swarm/command.hpp"

#include <array>

#include "core/maths.hpp"

namespace laglab::swarm {

namespace {

/// About 60 orders a minute.
constexpr int shortest_pause_ms = 500;
constexpr int longest_pause_ms = 1500;
/// Of two players' units, half are the enemy's, so this seldom finds none.
constexpr int looks_for_an_enemy = 8;

class Command final : public Script {
 public:
  Command(const Swarm& game, std::uint64_t seed) : game_(game), random_(seed) {}

  void press(const Senses& senses, Row input) override {
    if (senses.elapsed >= next_order_) {
      next_order_ = senses.elapsed + 1ms * random_.between(shortest_pause_ms, longest_pause_ms);
      choose_order(senses);
    }
    copy_row(held_, input);
  }

 private:
  void choose_order(const Senses& senses) {
    held_[input_field::squad] = (held_[input_field::squad] + 1) % squads_a_slot;
    const Pose* enemy = random_.below(4) > 0 ? pick_enemy(senses) : nullptr;
    held_[input_field::order] = enemy != nullptr ? order::attack : order::move;
    held_[input_field::x] = enemy ? place_of(enemy->position.x) : random_.between(0, far_edge);
    held_[input_field::y] = enemy ? place_of(enemy->position.y) : random_.between(0, far_edge);
  }

  const Pose* pick_enemy(const Senses& senses) {
    const auto count = static_cast<std::uint32_t>(senses.others.size());
    for (int look = 0; count > 0 && look < looks_for_an_enemy; ++look) {
      const Pose& pose = senses.others[random_.below(count)];
      if (pose.is_alive() && game_.owner_of(pose.id) != senses.slot) return &pose;
    }
    return nullptr;
  }

  Word place_of(double metres) const {
    return std::clamp(nearest(metres * steps_per_metre * far_edge / game_.side()), 0, far_edge);
  }

  const Swarm& game_;
  Random random_;
  std::array<Word, input_field::count> held_{};
  Time next_order_{};
};

}  // namespace

std::unique_ptr<Script> make_command(const Swarm& game, std::uint64_t seed) {
  return std::make_unique<Command>(game, seed);
}

}  // namespace laglab::swarm
