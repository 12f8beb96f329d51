// A whole room with its game and netcode, against ns-3 carrying only as many packets.
#include "bench/benchmarks.hpp"
#include "bench/child.hpp"
#include "metrics/units.hpp"

namespace laglab::bench {

std::vector<Figure> room_against_ns3(const Options& /*options*/) {
  constexpr double memory_budget = 32e6;
  const Cost ours =
      cost_of_running({LAGLAB_PROGRAM, "run", LAGLAB_SOURCE_DIR "/scenarios/bench/roam.yaml"});
  const Cost ns3 = cost_of_running({NS3_ROOM_PROGRAM, "10", "600"});
  return {{.what = "10 roam clients for 600 s: CPU time",
           .measured = format_quantity(ours.cpu_seconds, Unit::seconds),
           .against = "ns-3 " + format_quantity(ns3.cpu_seconds, Unit::seconds),
           .ratio = ours.cpu_seconds / ns3.cpu_seconds,
           .target = 1.0 / 8},
          {.what = "10 roam clients for 600 s: peak memory",
           .measured = format_quantity(ours.peak_bytes, Unit::bytes),
           .against = "budget " + format_quantity(memory_budget, Unit::bytes),
           .ratio = ours.peak_bytes / memory_budget}};
}

}  // namespace laglab::bench
