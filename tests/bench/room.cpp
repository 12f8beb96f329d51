// Whole runs through the command line, against ns-3 carrying only as many packets.
#include <chrono>

#include "bench/benchmarks.hpp"
#include "bench/child.hpp"
#include "bench/metrics_of.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

namespace {

std::string seconds(double value) { return format_quantity(value, Unit::seconds); }
std::string bytes(double value) { return format_quantity(value, Unit::bytes); }

/// The quickest of a few, since other work on the machine only ever adds time.
Cost cost_of(const std::string& scenario, const std::vector<std::string>& options = {},
             int tries = 3) {
  std::vector<std::string> command{LAGLAB_PROGRAM, "run", bench_scenario(scenario)};
  command.insert(command.end(), options.begin(), options.end());
  Cost best = cost_of_running(command);
  while (--tries > 0)
    best.cpu_seconds = std::min(best.cpu_seconds, cost_of_running(command).cpu_seconds);
  return best;
}

const Cost& roam_cost() {
  static const Cost cost = cost_of("roam");
  return cost;
}

Figure against_ns3(std::string what, double cpu_seconds) {
  return {std::move(what), seconds(cpu_seconds), "ns-3 " + seconds(ns3_seconds()),
          cpu_seconds / ns3_seconds(), 0.1};
}

Figure within(std::string what, double measured, double budget) {
  return {std::move(what), bytes(measured), "budget " + bytes(budget), measured / budget};
}

}  // namespace

double ns3_seconds() {
  static const double best = std::min(cost_of_running({NS3_ROOM_PROGRAM, "10", "600"}).cpu_seconds,
                                      cost_of_running({NS3_ROOM_PROGRAM, "10", "600"}).cpu_seconds);
  return best;
}

std::vector<Figure> room_against_ns3(const Options& /*options*/) {
  return {against_ns3("10 roam clients for 600 s: CPU time", roam_cost().cpu_seconds),
          within("10 roam clients for 600 s: peak memory", roam_cost().peak_bytes, 32e6)};
}

std::vector<Figure> duel_against_ns3(const Options& /*options*/) {
  return {against_ns3("2 rollback peers for an hour: CPU time", cost_of("duel").cpu_seconds)};
}

std::vector<Figure> crowd_cost(const Options& /*options*/) {
  const Cost crowd =
      cost_of("roam", {"--set", "clients.runner.count=1000", "--set", "duration=60s"}, 1);
  const double each = crowd.cpu_seconds / (1000 * 60 * 60);
  const double in_ten = roam_cost().cpu_seconds / (10 * 600 * 60);
  return {{"1,000 clients: CPU for a client's tick", seconds(each), "of 10: " + seconds(in_ten),
           each / in_ten, 3},
          within("1,000 clients: peak memory", crowd.peak_bytes, 512e6)};
}

std::vector<Figure> duration_scaling(const Options& /*options*/) {
  const Cost& once = roam_cost();
  const Cost tenfold = cost_of("roam", {"--set", "duration=6000s"}, 2);
  // Rare values open a few more of the histograms' buckets.
  constexpr double same_memory = 1.05;
  return {{"10 times the duration: CPU time", seconds(tenfold.cpu_seconds),
           "once " + seconds(once.cpu_seconds), tenfold.cpu_seconds / once.cpu_seconds, 10.5},
          {"10 times the duration: peak memory", bytes(tenfold.peak_bytes),
           "once " + bytes(once.peak_bytes), tenfold.peak_bytes / once.peak_bytes, same_memory}};
}

std::vector<Figure> message_sizes(const Options& /*options*/) {
  const MetricValues metrics = metrics_of({"run", bench_scenario("roam")});
  const double snapshot = metrics["snapshots.bytes.mean"];
  const double input = metrics["bandwidth.up.payload"] / 60;
  return {{"a snapshot of 10 roam clients", bytes(snapshot), "ioquake3 179 B", snapshot / 179,
           60.0 / 179},
          {"an input message of 8 frames", bytes(input), "ioquake3 62 B", input / 62, 31.0 / 62}};
}

std::vector<Figure> two_jobs(const Options& /*options*/) {
  const auto wall_seconds = [](const char* jobs) {
    const auto start = std::chrono::steady_clock::now();
    cost_of("roam", {"--set", "duration=60s", "--seeds", "100", "--jobs", jobs}, 1);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const double one = wall_seconds("1");
  const double two = wall_seconds("2");
  return {
      {"100 runs on 2 jobs: wall time", seconds(two), "1 job " + seconds(one), two / one, 1 / 1.8}};
}

}  // namespace laglab::bench
