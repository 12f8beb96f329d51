#include "netcode/authoritative/client/parts.hpp"

namespace laglab {

namespace {

class GameStepper final : public Stepper {
 public:
  void step(const Game& game, Row body, const InputHistory& inputs, InputNumber number) override {
    if (!inputs.is_passed_over(number)) game.step_player(body, inputs[number]);
  }
};

class FullReplayer final : public Replayer {
 public:
  void replay(const Replay& replay) override {
    for (InputNumber number = replay.first; number <= replay.last; ++number) {
      copy_row(replay.bodies[number - 1], replay.bodies[number]);
      replay.stepper.step(replay.game, replay.bodies[number], replay.inputs, number);
    }
  }
};

/// Keeps the body where it was drawn, and lets the difference fade. The simulation never sees it.
class EasingPresenter final : public Presenter {
 public:
  explicit EasingPresenter(Time smoothing) : smoothing_(smoothing) {}

  void adjust(Time now, const Adjustment& adjustment) override {
    if (adjustment.moved == Vec3{} && !adjustment.snap) return;
    offset_ = adjustment.snap ? Vec3{} : offset_at(now) - adjustment.moved;
    ends_ = now + smoothing_;
  }

  Vec3 draw(Time now, Vec3 simulated) override { return simulated + offset_at(now); }

 private:
  Vec3 offset_at(Time now) const {
    return now >= ends_ ? Vec3{} : offset_ * (to_seconds(ends_ - now) / to_seconds(smoothing_));
  }

  Time smoothing_;
  Time ends_{};
  Vec3 offset_;
};

}  // namespace

ClientParts sound_client_parts(const NetcodeSettings& settings, LevelSource level_source) {
  return {std::move(level_source), std::make_unique<GameStepper>(),
          std::make_unique<FullReplayer>(), std::make_unique<EasingPresenter>(settings.smoothing)};
}

}  // namespace laglab
