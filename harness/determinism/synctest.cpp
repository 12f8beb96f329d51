#include "determinism/synctest.hpp"

#include <fmt/core.h>

#include "catalog/worker.hpp"
#include "defects/peer_defects.hpp"
#include "determinism/differences.hpp"
#include "determinism/scripted_match.hpp"
#include "game/world_diff.hpp"
#include "sim/blank_result.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

class SyncTest {
 public:
  SyncTest(const Scenario& scenario, std::uint64_t seed, Tick depth)
      : props_(scenario, seed),
        twin_(with_peer_defects(Props(scenario, seed).game, scenario.defects, seed)),
        match_(props_),
        world_(starting_world(*props_.game)),
        twin_world_(starting_world(*twin_)),
        ticker_(*props_.game, props_.level_seed),
        twin_ticker_(*twin_, props_.level_seed),
        depth_(depth),
        past_(depth + 1) {
    past(-1).state.assign(world_.words().begin(), world_.words().end());
  }

  void run(RunResult& result, const Watching& watching) {
    std::optional<Divergence> found = compare(-1, 0);
    for (Tick tick = 0; !found && tick < match_.length(); ++tick) {
      if (interrupt_requested) throw Interrupted();
      note_progress(props_.scenario.tick_rate.time_of(tick));
      advance(tick);
      result.digest = hash_words(world_.words(), result.digest);
      found = follow(tick);
      if (watching.advanced) watching.advanced(props_.scenario.tick_rate.period());
    }
    if (found) result.divergences.push_back(std::move(*found));
  }

 private:
  /// A tick's inputs and the state after it. Tick -1 is the start.
  struct Past {
    std::vector<Word> inputs;
    std::vector<Word> state;
  };

  Past& past(Tick tick) { return past_[(tick + 1) % past_.size()]; }

  void advance(Tick tick) {
    const ConstRow inputs = match_.choose_inputs(world_, tick);
    ticker_.step(world_, tick, inputs);
    past(tick).inputs.assign(inputs.begin(), inputs.end());
    past(tick).state.assign(world_.words().begin(), world_.words().end());
  }

  std::optional<Divergence> follow(Tick newest) {
    twin_ticker_.step(twin_world_, newest, past(newest).inputs);
    if (auto found = compare(newest, 0)) return found;
    const Tick depth = std::min(depth_, newest + 1);
    copy_row(past(newest - depth).state, twin_world_.words());
    for (Tick tick = newest - depth + 1; tick <= newest; ++tick) {
      twin_ticker_.step(twin_world_, tick, past(tick).inputs);
      if (auto found = compare(tick, depth)) return found;
    }
    return std::nullopt;
  }

  /// `depth` is 0 when the twin has run `tick` for the first time.
  std::optional<Divergence> compare(Tick tick, Tick depth) {
    const GameSchema& schema = twin_->schema();
    const ConstRow first = past(tick).state;
    const ConstRow again = twin_world_.words();
    if (same_row(first, again)) return std::nullopt;
    const std::string when = tick < 0     ? "before the first tick"
                             : depth == 0 ? "from the same state and inputs"
                                          : fmt::format("after a rollback of depth {}", depth);
    return Divergence{.name = "desync",
                      .tick = std::max<Tick>(tick, 0),
                      .field = differing_fields(schema, first, again, 1).front().field,
                      .message = when + ", " +
                                 describe_differences(schema, first, "at first", again,
                                                      depth == 0 ? "in a second copy of the game"
                                                                 : "when simulated again")};
  }

  Props props_;
  /// An object of its own, as on another machine.
  std::shared_ptr<const Game> twin_;
  ScriptedMatch match_;
  World world_;
  World twin_world_;
  PeerTicker ticker_;
  PeerTicker twin_ticker_;
  Tick depth_;
  std::vector<Past> past_;
};

}  // namespace

RunResult synctest(const Scenario& scenario, std::uint64_t seed, std::size_t depth,
                   const Watching& watching) {
  RunResult result = blank_result(scenario, seed);
  result.synctest_depth = depth;
  SyncTest(scenario, seed, static_cast<Tick>(depth)).run(result, watching);
  result.passed = result.divergences.empty();
  return result;
}

}  // namespace laglab
