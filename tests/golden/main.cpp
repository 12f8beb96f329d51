// Prints the digest of each golden case, and with --metrics every metric to its last bit.
#include <fmt/core.h>

#include <cmath>
#include <string_view>

#include "cases.hpp"
#include "sim/simulate.hpp"

namespace {

using namespace laglab;

void print_metrics(const std::string& owner, const MetricValues& metrics) {
  for (std::size_t index = 0; index < metrics.values.size(); ++index) {
    // Processors differ in the sign that they give a NaN, which no report shows.
    if (std::isnan(metrics.values[index])) continue;
    fmt::print("  {} {} {}\n", owner, (*metrics.names)[index], metrics.values[index]);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const bool with_metrics = argc == 2 && std::string_view(argv[1]) == "--metrics";
  if (argc > 1 && !with_metrics) {
    fmt::print(stderr, "Usage: laglab_golden [--metrics]\n");
    return 2;
  }
  for (const Scenario& scenario : golden_cases()) {
    const RunResult run = simulate(scenario, scenario.seed);
    fmt::print("{:016x} {}\n", run.digest, run.scenario);
    for (const Divergence& divergence : run.divergences)
      fmt::print("divergence {}: {}\n", divergence.name, divergence.message);
    if (!with_metrics) continue;
    print_metrics(run.scenario + " room", run.metrics);
    for (const ClientResult& client : run.clients)
      print_metrics(run.scenario + " " + client.name, client.metrics);
  }
}
