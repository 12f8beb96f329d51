// The JavaScript example, as a child process, against real time.
#include "bench/benchmarks.hpp"
#include "bench/child.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

std::vector<Figure> command_cost(const Options& /*options*/) {
  constexpr double played = 300;
  const std::string scenario = LAGLAB_SOURCE_DIR "/examples/js-netcode/scenario.yaml";
  // What `wait4` reports includes the children that laglab has waited for.
  const Cost both = cost_of_running({LAGLAB_PROGRAM, "run", scenario, "--allow-code", "--set",
                                     "duration=" + spell_quantity(played, Unit::seconds)});
  return {{.what = "4 JavaScript clients for 300 s: CPU time",
           .measured = format_quantity(both.cpu_seconds, Unit::seconds),
           .against = "real time " + format_quantity(played, Unit::seconds),
           .ratio = both.cpu_seconds / played,
           .target = 1.0 / 100}};
}

}  // namespace laglab::bench
