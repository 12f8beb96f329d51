// Runs the benchmarks, prints their table, and exits 1 if a target is missed.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bench/benchmarks.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

namespace {

struct Benchmark {
  std::string_view name;
  std::vector<Figure> (*measure)(const Options&);
};

constexpr std::array benchmarks{
    Benchmark{"room", room_against_ns3},       Benchmark{"link", link_against_ns3},
    Benchmark{"duel", duel_against_ns3},       Benchmark{"crowd", crowd_cost},
    Benchmark{"duration", duration_scaling},   Benchmark{"bytes", message_sizes},
    Benchmark{"replay", replay_cost},          Benchmark{"jobs", two_jobs},
    Benchmark{"plugin", plugin_cost},          Benchmark{"command", command_cost},
    Benchmark{"live", live_against_simulated}, Benchmark{"proxy", proxy_timing}};

std::string usage() {
  std::string text = "usage: ./dev bench [--replay-budget TIME]";
  for (const Benchmark& benchmark : benchmarks) text += fmt::format(" [{}]", benchmark.name);
  return text;
}

/// Returns the benchmarks that were named, or all.
std::vector<Benchmark> read_arguments(const std::vector<std::string_view>& args, Options& options) {
  std::vector<Benchmark> chosen;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const auto* named = std::find_if(benchmarks.begin(), benchmarks.end(),
                                     [&](const Benchmark& each) { return each.name == args[i]; });
    if (named != benchmarks.end()) {
      chosen.push_back(*named);
    } else if (args[i] == "--replay-budget" && i + 1 < args.size()) {
      options.replay_budget = parse_quantity(args[++i], Unit::seconds);
      if (options.replay_budget <= 0) throw InputError("--replay-budget must be above 0");
    } else {
      throw InputError(usage());
    }
  }
  if (chosen.empty()) chosen.assign(benchmarks.begin(), benchmarks.end());
  return chosen;
}

bool meets_targets(const std::vector<Benchmark>& chosen, const Options& options) {
  fmt::print("{:<42}{:>10}{:>18}{:>9}{:>9}\n", "benchmark", "measured", "against", "ratio",
             "target");
  bool all_met = true;
  for (const Benchmark& benchmark : chosen) {
    for (const Figure& figure : benchmark.measure(options)) {
      const bool met = figure.ratio <= figure.target;
      fmt::print("{:<42}{:>10}{:>18}{:>9.3g}{:>9.3g}  {}\n", figure.what, figure.measured,
                 figure.against, figure.ratio, figure.target, met ? "met" : "MISSED");
      all_met = all_met && met;
    }
  }
  return all_met;
}

}  // namespace

}  // namespace laglab::bench

int main(int argc, char** argv) {
  using namespace laglab::bench;
  try {
    Options options;
    const auto chosen = read_arguments({argv + 1, argv + argc}, options);
    return meets_targets(chosen, options) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return dynamic_cast<const laglab::InputError*>(&error) ? 2 : 3;
  }
}
