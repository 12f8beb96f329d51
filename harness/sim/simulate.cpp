#include "sim/simulate.hpp"

#include "core/random.hpp"
#include "meters/detail_recorder.hpp"
#include "metrics/measure.hpp"
#include "sim/advice.hpp"
#include "sim/interrupt.hpp"
#include "sim/stage.hpp"

namespace laglab {

namespace {

/// Short enough that the largest room heeds Ctrl-C promptly.
constexpr Time between_interrupt_checks = 250ms;

void play(const Props& props, RunState& run, RoomMeter& meter, const Watching& watching) {
  Random secrets(stream_seed(props.seed, "secrets"));
  const auto cast =
      make_cast({props, run, meter, [&] { return secrets.next(); }, /*is_simulated=*/true});
  Stage stage(props, run, meter, *cast);
  while (run.now < props.scenario.duration) {
    if (interrupt_requested) throw Interrupted();
    const Time start = run.now;
    stage.play_until(std::min(start + between_interrupt_checks, props.scenario.duration));
    if (watching.advanced) watching.advanced(run.now - start);
  }
  stage.close();
  cast->finish();
}

}  // namespace

RunResult simulate(const Scenario& scenario, std::uint64_t seed, const Watching& watching) {
  const Props props(scenario, seed);
  RunState run{.tick_rate = scenario.tick_rate, .warmup = scenario.warmup};
  RoomMeter meter(run, meter_setup(props));
  add_clients(scenario, meter);

  std::optional<DetailRecorder> detail;
  if (watching.detail_steps > 0) {
    run.recorders.push_back(&detail.emplace(
        DetailRecorder::Setup{watching.detail_steps, scenario.clients.size(), scenario.duration,
                              scenario.warmup, scenario.tick_rate}));
  }
  if (watching.recorder != nullptr) run.recorders.push_back(watching.recorder);
  play(props, run, meter, watching);

  RunResult result{.scenario = scenario.name,
                   .file = scenario.file,
                   .seed = seed,
                   .params = scenario.params,
                   .settings = scenario.settings};
  meter.finish(result);
  apply_gates(scenario.gates, result, scenario.expected_divergences);
  result.advice = advise(scenario, result, meter.unequal_field());
  if (detail) {
    auto kept = std::make_shared<Detail>(detail->finish(result));
    kept->curves = measure_curves(meter.tallies());
    result.detail = std::move(kept);
  }
  return result;
}

}  // namespace laglab
