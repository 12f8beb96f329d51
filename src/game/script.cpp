#include "game/script.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace laglab {

namespace {

class IdleScript final : public Script {
 public:
  void press(const Senses& /*senses*/, Row /*input*/) override {}
};

class RandomScript final : public Script {
 public:
  RandomScript(const Schema& input, std::uint64_t seed)
      : schema_(input), random_(seed), held_(input.size()) {}

  void press(const Senses& /*senses*/, Row input) override {
    if (--ticks_left_ > 0) {
      std::copy(held_.begin(), held_.end(), input.begin());
      return;
    }
    ticks_left_ = random_.between(shortest_hold, longest_hold);
    for (std::size_t index = 0; index < held_.size(); ++index) {
      const Field& field = schema_.fields()[index];
      if (field.has(flag::aimed)) continue;
      input[index] = random_.between(field.lowest(), field.highest());
      if (!field.has(flag::one_shot)) held_[index] = input[index];
    }
  }

 private:
  // 10 ticks on average, varied so that changes do not keep step with snapshots.
  static constexpr int shortest_hold = 5;
  static constexpr int longest_hold = 15;

  const Schema& schema_;
  Random random_;
  std::vector<Word> held_;
  int ticks_left_ = 0;
};

class StepScript final : public Script {
 public:
  StepScript(const Schema& input, std::vector<ScriptStep> steps, bool loop)
      : schema_(input), steps_(std::move(steps)) {
    if (!loop) return;
    for (const ScriptStep& step : steps_) lap_ += step.duration;
  }

  void press(const Senses& senses, Row input) override {
    skip_whole_laps(senses.elapsed);
    // A step that falls between two ticks still gets its presses.
    while (senses.elapsed >= step_end_) {
      if (next_step_ == steps_.size()) {
        if (lap_ == Time{}) return;
        next_step_ = 0;
      }
      const ScriptStep& step = steps_[next_step_++];
      step_end_ += step.duration;
      copy_fields(step, /*one_shot=*/true, input);
    }
    if (next_step_ > 0) copy_fields(steps_[next_step_ - 1], /*one_shot=*/false, input);
  }

 private:
  /// Keeps a tick's work to two laps, however short the steps or long the pause.
  void skip_whole_laps(Time elapsed) {
    if (lap_ > Time{} && elapsed - step_end_ >= 2 * lap_) {
      step_end_ += ((elapsed - step_end_) / lap_ - 1) * lap_;
    }
  }

  void copy_fields(const ScriptStep& step, bool one_shot, Row input) const {
    for (std::size_t index = 0; index < step.input.size(); ++index) {
      if (step.input[index] != 0 && schema_.fields()[index].has(flag::one_shot) == one_shot) {
        input[index] = step.input[index];
      }
    }
  }

  const Schema& schema_;
  std::vector<ScriptStep> steps_;
  /// The length of the list if it loops, or else 0.
  Time lap_{};
  std::size_t next_step_ = 0;
  Time step_end_{};
};

}  // namespace

std::unique_ptr<Script> make_idle_script() { return std::make_unique<IdleScript>(); }

std::unique_ptr<Script> make_random_script(const Schema& input, std::uint64_t seed) {
  return std::make_unique<RandomScript>(input, seed);
}

std::unique_ptr<Script> make_step_script(const Schema& input, std::vector<ScriptStep> steps,
                                         bool loop) {
  return std::make_unique<StepScript>(input, std::move(steps), loop);
}

}  // namespace laglab
