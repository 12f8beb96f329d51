#include "defects/client_defects.hpp"

#include <optional>
#include <utility>

namespace laglab::defects {

namespace {

/// A new life gets a new input buffer, and prediction keeps its pointer to the old one.
class StaleBufferStepper final : public Stepper {
 public:
  void step(const Game& game, Row body, const InputHistory& inputs, InputNumber number) override {
    const Word life = game.schema().body().life(body);
    if (!buffer_) {
      buffer_.emplace(buffer_frames, game.schema().input.size());
      first_life_ = life;
    }
    if (life == first_life_) copy_row(inputs[number], (*buffer_)[number]);
    if (!inputs.is_passed_over(number)) game.step_player(body, (*buffer_)[number]);
  }

 private:
  /// About a second of play, which the body then acts out again and again.
  static constexpr int buffer_frames = 64;

  std::optional<RowRing> buffer_;
  Word first_life_ = 0;
};

class LastOnlyReplayer final : public Replayer {
 public:
  void replay(const Replay& replay) override {
    for (InputNumber number = replay.first; number <= replay.last; ++number) {
      copy_row(replay.bodies[replay.first - 1], replay.bodies[number]);
      replay.stepper.step(replay.game, replay.bodies[number], replay.inputs, number);
    }
  }
};

class IdleReplayer final : public Replayer {
 public:
  void replay(const Replay& replay) override {
    for (InputNumber number = replay.first; number <= replay.last; ++number) {
      copy_row(replay.bodies[replay.first - 1], replay.bodies[number]);
    }
  }
};

class SnapBackPresenter final : public Presenter {
 public:
  explicit SnapBackPresenter(std::unique_ptr<Presenter> sound) : sound_(std::move(sound)) {}

  void adjust(Time now, const Adjustment& adjustment) override {
    sound_->adjust(now, adjustment);
    server_position_ = adjustment.server_position;
  }

  Vec3 draw(Time now, Vec3 simulated) override {
    return std::exchange(server_position_, std::nullopt).value_or(sound_->draw(now, simulated));
  }

 private:
  std::unique_ptr<Presenter> sound_;
  std::optional<Vec3> server_position_;
};

}  // namespace

void stale_input_buffer(ClientParts& parts) {
  parts.stepper = std::make_unique<StaleBufferStepper>();
}

void replay_last_only(ClientParts& parts) { parts.replayer = std::make_unique<LastOnlyReplayer>(); }

void no_replay(ClientParts& parts) { parts.replayer = std::make_unique<IdleReplayer>(); }

void snap_back_frame(ClientParts& parts) {
  parts.presenter = std::make_unique<SnapBackPresenter>(std::move(parts.presenter));
}

void wrong_level_seed(ClientParts& parts) {
  parts.level_source = [sound = std::move(parts.level_source)](std::uint64_t level_seed) {
    return sound(level_seed + 1);
  };
}

}  // namespace laglab::defects
