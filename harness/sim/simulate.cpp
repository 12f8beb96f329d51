#include "sim/simulate.hpp"

#include "core/random.hpp"
#include "sim/interrupt.hpp"
#include "sim/measured_run.hpp"
#include "sim/stage.hpp"

namespace laglab {

namespace {

/// Short enough that the largest room heeds Ctrl-C promptly.
constexpr Time between_interrupt_checks = 250ms;

}  // namespace

RunResult simulate(const Scenario& scenario, std::uint64_t seed, const Watching& watching) {
  MeasuredRun measured(scenario, seed, watching);
  RunState& run = measured.run;
  Random secrets(stream_seed(seed, "secrets"));
  const auto cast = make_cast(
      {measured.props, run, measured.meter, [&] { return secrets.next(); }, /*is_simulated=*/true});
  Stage stage(measured.props, run, measured.meter, *cast);
  while (run.now < scenario.duration) {
    if (interrupt_requested) throw Interrupted();
    const Time start = run.now;
    stage.play_until(std::min(start + between_interrupt_checks, scenario.duration));
    if (watching.advanced) watching.advanced(run.now - start);
  }
  stage.close();

  RunResult result = measured.measure(*cast);
  measured.judge(result);
  return result;
}

}  // namespace laglab
