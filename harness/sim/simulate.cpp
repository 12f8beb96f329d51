#include "sim/simulate.hpp"

#include "core/random.hpp"
#include "sim/interrupt.hpp"
#include "sim/isolation.hpp"
#include "sim/measured_run.hpp"
#include "sim/stage.hpp"

namespace laglab {

namespace {

/// Short enough that the largest room heeds Ctrl-C promptly.
constexpr Time between_interrupt_checks = 250ms;

void heed_interrupt() {
  if (interrupt_requested) throw Interrupted();
}

}  // namespace

RunResult simulate(const Scenario& scenario, std::uint64_t seed, const Watching& watching) {
  if (needs_worker(scenario)) {
    if (watching.recorder != nullptr) throw std::logic_error("a recorder must be in the worker");
    return run_isolated(
        scenario, seed, [&] { return simulate(scenario, seed, {watching.detail_steps}); },
        watching.advanced);
  }
  MeasuredRun measured(scenario, seed, watching);
  RunState& run = measured.run;
  Random secrets(stream_seed(seed, "secrets"));
  const auto cast = make_cast({measured.props, run, measured.meter, [&] { return secrets.next(); },
                               /*is_simulated=*/true, heed_interrupt});
  Stage stage(measured.props, run, measured.meter, *cast);
  while (run.now < scenario.duration) {
    heed_interrupt();
    const Time start = run.now;
    // A worker keeps its tick posted, so that a crash can be placed.
    note_progress(start);
    const Time pause = is_in_worker() ? run.tick_rate.time_of(run.tick_rate.tick_at(start) + 1)
                                      : start + between_interrupt_checks;
    stage.play_until(std::min(pause, scenario.duration));
    if (watching.advanced) watching.advanced(run.now - start);
  }
  stage.close();

  RunResult result = measured.measure(*cast);
  measured.judge(result);
  return result;
}

}  // namespace laglab
