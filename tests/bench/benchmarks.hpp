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

/// The CPU time of ns-3 for the packets of the `room` benchmark. It is measured once.
double ns3_seconds();

std::vector<Figure> room_against_ns3(const Options& options);
std::vector<Figure> link_against_ns3(const Options& options);
std::vector<Figure> duel_against_ns3(const Options& options);
std::vector<Figure> crowd_cost(const Options& options);
std::vector<Figure> duration_scaling(const Options& options);
std::vector<Figure> message_sizes(const Options& options);
std::vector<Figure> two_jobs(const Options& options);
std::vector<Figure> live_against_simulated(const Options& options);

std::vector<Figure> plugin_cost(const Options& options);
std::vector<Figure> replay_cost(const Options& options);
std::vector<Figure> command_cost(const Options& options);
std::vector<Figure> proxy_timing(const Options& options);

}  // namespace laglab::bench
