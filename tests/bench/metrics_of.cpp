#include "bench/metrics_of.hpp"

#include "bench/child.hpp"
#include "report/result_reader.hpp"
#include "support/scratch.hpp"

namespace laglab::bench {

MetricValues metrics_of(std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin(), LAGLAB_PROGRAM);
  arguments.insert(arguments.end(), {"--json", scratch.path("result.json")});
  cost_of_running(arguments);
  return read_result_file(scratch.path("result.json")).runs.at(0).metrics;
}

}  // namespace laglab::bench
