// Traces from the command line: checked, fitted, replayed and saved.
#include <doctest/doctest.h>

#include "cli/shell.hpp"

namespace laglab {
namespace {

TEST_CASE("a ping log is checked and fitted and a saved run of it can be traced") {
  const Shell shell;
  shell.write("ping.log",
              "Reply from 192.0.2.1: bytes=32 time=80ms TTL=52\nRequest timed out.\n"
              "Reply from 192.0.2.1: bytes=32 time=80ms TTL=52\n");
  shell.write("lab/s.yaml",
              "duration: 5s\ngates: [link.up.delay.max <= 40ms, link.up.dropped.outage >= 55]\n");
  const std::string checked = shell.run("laglab check lab/s.yaml --set network.trace=ping.log").out;
  CHECK(checked == Holding("file: ../ping.log"));
  CHECK(checked == Holding("3 pings, one every 1 s (assumed)"));
  CHECK(checked == Holding("root netem delay 40ms loss"));

  CHECK(shell.run("laglab run lab/s.yaml").status == 1);
  CHECK(shell
            .run("laglab run lab/s.yaml --set network.trace=ping.log --json r.json && "
                 "laglab report r.json --trace t.json")
            .status == 0);
  CHECK(shell.run("laglab fit ping.log >fitted.yaml && laglab check fitted.yaml").out ==
        Holding("latency: 40ms"));
  CHECK(shell.error_of("laglab fit lab/s.yaml") == Holding("neither a Mahimahi trace"));
  CHECK(shell.error_of("laglab fit ping.log --interval 5") ==
        Holding("--interval: '5' needs a unit"));
}

TEST_CASE("a hunt's find still reaches its trace from another folder") {
  const Shell shell;
  shell.write("lab/ping.log", "Reply from 192.0.2.1: bytes=32 time=80ms TTL=52\n");
  shell.write("lab/s.yaml",
              "duration: 4s\nnetwork: {trace: ping.log}\ngates: link.up.delay.max <= 39ms\n");
  CHECK(shell.run("laglab hunt lab/s.yaml --timed-only --out found.yaml").status == 1);
  CHECK(shell.read("found.yaml") == Holding("trace: lab/ping.log"));
  CHECK(shell.run("laglab run found.yaml").status == 1);
}

}  // namespace
}  // namespace laglab
