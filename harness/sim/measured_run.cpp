#include "sim/measured_run.hpp"

#include "metrics/measure.hpp"
#include "sim/advice.hpp"
#include "sim/blank_result.hpp"

namespace laglab {

MeasuredRun::MeasuredRun(const Scenario& scenario, std::uint64_t seed, const Watching& watching)
    : props(scenario, seed),
      run{.tick_rate = scenario.tick_rate, .warmup = scenario.warmup},
      meter(run, meter_setup(props)) {
  add_clients(scenario, meter);
  if (watching.detail_steps > 0) {
    run.recorders.push_back(&detail_.emplace(
        DetailRecorder::Setup{watching.detail_steps, scenario.clients.size(), scenario.duration,
                              scenario.warmup, scenario.tick_rate}));
  }
  if (watching.recorder != nullptr) run.recorders.push_back(watching.recorder);
}

RunResult MeasuredRun::measure(Cast& cast) {
  cast.finish();
  RunResult result = blank_result(props.scenario, props.seed);
  meter.finish(result);
  cast.amend(result);
  return result;
}

void MeasuredRun::judge(RunResult& result) {
  const Scenario& scenario = props.scenario;
  apply_gates(scenario.gates, result, scenario.expected_divergences);
  // Its remedies are settings of the built-in netcode.
  if (scenario.model != Model::foreign)
    result.advice = advise(scenario, result, meter.unequal_field());
  if (detail_) {
    auto kept = std::make_shared<Detail>(detail_->finish(result));
    kept->curves = measure_curves(meter.tallies());
    result.detail = std::move(kept);
  }
}

}  // namespace laglab
