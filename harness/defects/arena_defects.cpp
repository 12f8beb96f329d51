// Clients whose copy of arena's mover is not quite the server's.
#include <optional>

#include "defects/client_defects.hpp"
#include "game/arena/rules.hpp"
#include "game/body_random.hpp"

namespace laglab::defects {

namespace {

using namespace arena;

using Move = std::function<void(const Arena& game, Row body, ConstRow input)>;

class OwnMoverStepper final : public Stepper {
 public:
  explicit OwnMoverStepper(Move move) : move_(std::move(move)) {}

  void step(const Game& game, Row body, const InputHistory& inputs, InputNumber number) override {
    if (!inputs.is_passed_over(number))
      move_(dynamic_cast<const Arena&>(game), body, inputs[number]);
  }

 private:
  Move move_;
};

void move_with(ClientParts& parts, Move move) {
  parts.stepper = std::make_unique<OwnMoverStepper>(std::move(move));
}

}  // namespace

void no_client_collision(ClientParts& parts) {
  move_with(parts,
            [bare = std::optional<Level>()](const Arena& game, Row body, ConstRow input) mutable {
              if (!bare) bare.emplace(game.level().side(), std::vector<Box>{});
              move_body(*bare, game.tuning(), body, input);
            });
}

void tuning_drift(ClientParts& parts) {
  // Too little for a player to feel, as when a constant is changed in only one of its two copies.
  constexpr double drift = 1.02;
  move_with(parts, [](const Arena& game, Row body, ConstRow input) {
    Tuning tuning = game.tuning();
    tuning.run_speed *= drift;
    move_body(game.level(), tuning, body, input);
  });
}

void one_sided_rounding(ClientParts& parts) {
  constexpr double steps_in_a_metre_a_second = 8;
  move_with(parts, [](const Arena& game, Row body, ConstRow input) {
    game.step_player(body, input);
    const Word step = nearest(game.tuning().velocity_units / steps_in_a_metre_a_second);
    body[body_field::velocity_x] -= body[body_field::velocity_x] % step;
  });
}

void rng_in_predicted_tick(ClientParts& parts) {
  move_with(parts, [](const Arena& game, Row body, ConstRow input) {
    // As if to pick the sound of a footstep, which the server has no use for.
    if (body[body_field::on_ground] != 0)
      draw_from_body(body[body_field::generator], body[body_field::draws]);
    game.step_player(body, input);
  });
}

}  // namespace laglab::defects
