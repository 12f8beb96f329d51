#include "determinism/frame_cost.hpp"

#include <chrono>

#include "catalog/parcel.hpp"
#include "determinism/scripted_match.hpp"
#include "sim/interrupt.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

/// The least of these many timings is the one that the scheduler did not disturb.
constexpr int timings = 3;
/// A timing covers about this much state, so that reading the clock is a small part of it.
constexpr std::size_t words_a_timing = 512;

/// The time of one call of `work`.
template <class Work>
double seconds_of(std::size_t repeats, Work work) {
  using Clock = std::chrono::steady_clock;
  Clock::duration least = Clock::duration::max();
  for (int timing = 0; timing < timings; ++timing) {
    const Clock::time_point start = Clock::now();
    for (std::size_t count = 0; count < repeats; ++count) {
      work();
      // Keeps the compiler from merging copies that repeat.
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }
    least = std::min(least, Clock::now() - start);
  }
  return to_seconds(least) / static_cast<double>(repeats);
}

FrameCost time_match(const Scenario& scenario, std::uint64_t seed, std::size_t depth) {
  const Props props(scenario, seed);
  ScriptedMatch match(props);
  PeerTicker ticker(*props.game, props.level_seed);
  World world = starting_world(*props.game);
  std::vector<std::vector<Word>> saves(depth + 1, std::vector<Word>(world.words().size()));
  const std::size_t repeats = 1 + words_a_timing / world.words().size();
  const double share = 1 / static_cast<double>(match.length());

  FrameCost cost;
  for (Tick tick = 0; tick < match.length(); ++tick) {
    if (interrupt_requested) throw Interrupted();
    note_progress(scenario.tick_rate.time_of(tick));
    const ConstRow inputs = match.choose_inputs(world, tick);
    const Row saved = saves[tick % saves.size()];
    cost.save += share * seconds_of(repeats, [&] { copy_row(world.words(), saved); });
    const double restore = seconds_of(repeats, [&] { copy_row(saved, world.words()); });
    const double both = seconds_of(repeats, [&] {
      copy_row(saved, world.words());
      ticker.step(world, tick, inputs);
    });
    const double step = std::max(0.0, both - restore);
    cost.restore += share * restore;
    cost.mean_step += share * step;
    cost.slowest_step = std::max(cost.slowest_step, step);
  }
  return cost;
}

}  // namespace

FrameCost measure_frame_cost(const Scenario& scenario, std::uint64_t seed, std::size_t depth) {
  const auto work = [&](const WorkerOutput&) { return pack(time_match(scenario, seed, depth)); };
  return unpack<FrameCost>(isolated(scenario, work));
}

}  // namespace laglab
