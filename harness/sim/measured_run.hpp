// The meters of one run, and the result that they come to, whatever drives its time.
#pragma once

#include <optional>

#include "cast/cast.hpp"
#include "meters/detail_recorder.hpp"
#include "sim/simulate.hpp"

namespace laglab {

class MeasuredRun {
 public:
  MeasuredRun(const Scenario& scenario, std::uint64_t seed, const Watching& watching);

  /// Ends the run, and gives its metrics and divergences.
  RunResult measure(Cast& cast);
  /// Adds the gates' verdicts, the advice and the detail.
  void judge(RunResult& result);

  const Props props;
  RunState run;
  RoomMeter meter;

 private:
  std::optional<DetailRecorder> detail_;
};

}  // namespace laglab
