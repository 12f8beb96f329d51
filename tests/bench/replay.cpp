// What a client pays to rewind its body and replay 250 ms of inputs.
#include <algorithm>
#include <ctime>
#include <stdexcept>

#include "bench/benchmarks.hpp"
#include "catalog/games.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

namespace {

constexpr Rate tick_rate{60};
constexpr std::size_t replayed_ticks = tick_rate.ticks_covering(250ms);
// A minute of play meets open ground, walls and steps.
constexpr std::size_t recorded_ticks = 3600;
// Together they take long enough for the CPU clock's grain not to matter.
constexpr std::size_t passes = 20;

struct Frame {
  std::vector<Word> body_before;
  std::vector<Word> input;
};

/// Leaves out `step_world`, as a replay does.
std::vector<Frame> record(const Game& game, Script& script) {
  World world(game.schema());
  game.start_round(world);
  game.add_player(world, 0);
  const Row body = world.row(0);
  std::vector<Frame> frames(recorded_ticks);
  for (std::size_t tick = 0; tick < frames.size(); ++tick) {
    Frame& frame = frames[tick];
    frame.body_before.assign(body.begin(), body.end());
    frame.input.resize(game.schema().input.size());
    script.press({tick_rate.time_of(static_cast<Tick>(tick)), body}, frame.input);
    game.step_player(body, frame.input);
  }
  return frames;
}

/// The mean over a replay from every recorded tick.
double seconds_a_replay(const Game& game, const std::vector<Frame>& frames) {
  const std::size_t starts = frames.size() - replayed_ticks;
  std::vector<Word> body;
  const std::clock_t began = std::clock();
  for (std::size_t replay = 0; replay < passes * starts; ++replay) {
    const Frame* first = &frames[replay % starts];
    body = first->body_before;
    for (std::size_t i = 0; i < replayed_ticks; ++i) game.step_player(body, first[i].input);
    if (body != first[replayed_ticks].body_before) {
      throw std::runtime_error("a replay ended away from the recorded path");
    }
  }
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC /
         static_cast<double>(passes * starts);
}

}  // namespace

std::vector<Figure> replay_cost(const Options& options) {
  const GameKind& arena = *find_game("arena");
  const auto game = arena.make({.tick_rate = tick_rate});
  const auto script = find_script(arena, "strafe_jump")->make(*game, 1);
  const double cost = seconds_a_replay(*game, record(*game, *script));
  return {{.what = "replaying 250 ms of strafe_jump: mean",
           .measured = format_quantity(cost, Unit::seconds),
           .against = "budget " + format_quantity(options.replay_budget, Unit::seconds),
           .ratio = cost / options.replay_budget}};
}

}  // namespace laglab::bench
