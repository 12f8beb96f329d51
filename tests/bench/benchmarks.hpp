// The benchmarks, each of which measures some rows of one table.
#pragma once

#include <string>
#include <vector>

namespace laglab::bench {

struct Options {
  /// In seconds. About a thousandth of a 60 Hz frame.
  double replay_budget = 20e-6;
};

struct Figure {
  std::string what;
  std::string measured;
  /// A peer's figure from the same run, or a budget.
  std::string against;
  double ratio = 0;
  /// The highest ratio that meets the target.
  double target = 1;
};

std::vector<Figure> room_against_ns3(const Options& options);
std::vector<Figure> plugin_cost(const Options& options);
std::vector<Figure> replay_cost(const Options& options);
std::vector<Figure> command_cost(const Options& options);

}  // namespace laglab::bench
