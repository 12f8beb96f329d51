// One scenario in simulation and over real sockets on loopback, which must agree.
#include <cmath>

#include "bench/benchmarks.hpp"
#include "bench/metrics_of.hpp"
#include "metrics/registry.hpp"

namespace laglab::bench {

std::vector<Figure> live_against_simulated(const Options& /*options*/) {
  const MetricValues simulated = metrics_of({"run", bench_scenario("live")});
  const MetricValues live = metrics_of({"connect", bench_scenario("live"), "--serve"});
  std::vector<Figure> figures;
  for (const auto& [name, tolerance] : {std::pair{"rtt.mean", 0.02},
                                        {"link.up.loss", 0.1},
                                        {"link.down.loss", 0.1},
                                        {"bandwidth.up.wire", 0.02},
                                        {"bandwidth.down.wire", 0.02},
                                        {"snapshots.rate", 0.02},
                                        {"snapshots.gap.p99", 0.05}}) {
    const Unit unit = unit_of_metric(name);
    figures.push_back({std::string("live ") + name + ": difference",
                       format_quantity(live[name], unit),
                       "sim " + format_quantity(simulated[name], unit),
                       std::abs(live[name] / simulated[name] - 1), tolerance});
  }
  return figures;
}

}  // namespace laglab::bench
