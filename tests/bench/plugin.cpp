// A game behind the plug-in interface, against the same game built in.
#include <algorithm>

#include "bench/benchmarks.hpp"
#include "bench/child.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

namespace {

/// The least of a few runs, which is the one that other work disturbed least.
double cpu_seconds(const std::string& game, const std::string& model) {
  const std::string scenario = LAGLAB_SOURCE_DIR "/tests/plugin/bomber.yaml";
  double least = 1e9;
  for (int run = 0; run < 5; ++run) {
    const Cost cost =
        cost_of_running({LAGLAB_PROGRAM, "run", scenario, "--allow-code", "--set", "duration=600s",
                         "--set", "game=" + game, "--set", "model=" + model});
    least = std::min(least, cost.cpu_seconds);
  }
  return least;
}

}  // namespace

std::vector<Figure> plugin_cost(const Options& /*options*/) {
  std::vector<Figure> figures;
  for (const std::string model : {"authoritative", "rollback"}) {
    const double built_in = cpu_seconds("bomber", model);
    const double wrapped = cpu_seconds("{plugin: '" WRAPPED_BOMBER "'}", model);
    figures.push_back({.what = "bomber as a plug-in, " + model,
                       .measured = format_quantity(wrapped, Unit::seconds),
                       .against = "built in " + format_quantity(built_in, Unit::seconds),
                       .ratio = wrapped / built_in,
                       .target = 1.25});
  }
  return figures;
}

}  // namespace laglab::bench
