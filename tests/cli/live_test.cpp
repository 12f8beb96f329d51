#include <algorithm>

#include "cli/shell.hpp"

using namespace laglab;

namespace {

/// Every gate holds however slow the machine is, as long as datagrams get through at all.
struct LiveShell : Shell {
  LiveShell() {
    write("s.yaml", R"(
duration: 2s
warmup: 0
network: {rtt: 60ms, loss: 5%}
clients: [{count: 3, script: roam}]
gates: [rtt.max >= 60ms, snapshots.rate > 0, prediction.error.max >= 0]
)");
  }

  /// Runs `client` with $address set to that of a server, which it then stops.
  Outcome with_server(const std::string& listen, const std::string& client) const {
    return run("laglab serve s.yaml --duration 60s --listen '" + listen +
               R"(' >served 2>said & server=$!
for try in $(seq 300); do grep -q 'serving at' said && break; sleep 0.1; done
address=$(sed -n 's/.*serving at //p' said)
)" + client + "\nstatus=$?; kill -INT $server; wait $server; exit $status");
  }
};

}  // namespace

TEST_CASE("clients join a server in another process and say what they cannot know") {
  const LiveShell shell;
  const Outcome outcome = shell.with_server("0",
                                            "laglab connect s.yaml --to $address --json r.json "
                                            "--html r.html --junit r.xml --trace t.json");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == Holding("another process"));
  CHECK(shell.read("r.json") == Holding("reproducible"));
  CHECK(shell.run("grep -Eq '\"inputs.missed\": ?null' r.json").status == 0);
  CHECK(shell.read("t.json") == Holding("\"sequence\":50"));
  CHECK(shell.read("served") == Holding("to 3 addresses"));
}

TEST_CASE("clients that have finished leave their slots to the next") {
  const LiveShell shell;
  const std::string connect = "laglab connect s.yaml --to $address";
  CHECK(shell.with_server("0", connect + " && " + connect).status == 0);
}

TEST_CASE("a gate that needs both ends is named and the starter has none") {
  const LiveShell shell;
  const Outcome outcome = shell.with_server("0", R"(laglab init >/dev/null
laglab connect scenario.yaml --to $address --set warmup=0 --set duration=1s --set clients=1 \
  --set 'gates.4=inputs.missed <= 100%' | grep 'note  The gate')");
  CHECK(outcome.out == Holding("inputs.missed <= 100% needs both ends"));
  CHECK(std::ranges::count(outcome.out, '\n') == 1);
}

TEST_CASE("Ctrl-C is an interrupt only where it cuts a duration short") {
  const LiveShell shell;
  const auto status_of = [&](const std::string& command) {
    shell.run("rm -f said own");
    return shell
        .with_server("0", "laglab " + command + R"( --listen 0 2>own & process=$!
for try in $(seq 1500); do grep -qs 127.0.0.1 own && break; sleep 0.02; done
kill -INT $process; wait $process)")
        .status;
  };
  CHECK(status_of("serve s.yaml") == 0);
  CHECK(status_of("serve s.yaml --duration 60s") == 130);
  CHECK(status_of("proxy --to $address") == 0);
  CHECK(status_of("proxy --to $address --duration 60s --json cut.json") == 130);
  CHECK(shell.read("cut.json") == Holding("\"partial\": true"));
}

TEST_CASE("a server counts garbage and goes on serving") {
  const LiveShell shell;
  const Outcome outcome = shell.with_server("0", R"(
for each in $(seq 200); do echo "garbage $each" >/dev/udp/127.0.0.1/${address##*:}; done
laglab connect s.yaml --to $address)");
  CHECK(outcome.status == 0);
  CHECK(shell.read("served") == Holding("ignored 200 from strangers"));
}

TEST_CASE("a port in use and an absent server are named") {
  const LiveShell shell;
  const Outcome taken = shell.with_server(
      "0", "echo $address >address; laglab serve s.yaml --listen $address --duration 1s");
  CHECK(taken.status == 3);
  CHECK(taken.err == Holding("in use"));
  CHECK(shell.error_of("laglab connect s.yaml --set duration=500ms --to $(cat address)", 3) ==
        Holding("no server answers"));
}

TEST_CASE("one process measures both ends under every model") {
  const LiveShell shell;
  CHECK(shell
            .run("laglab connect s.yaml --serve --set 'gates=[inputs.latency.max >= 30ms, "
                 "interpolation.error.max >= 0]'")
            .status == 0);
  CHECK(shell
            .run("laglab connect s.yaml --serve --set model=rollback --set "
                 "'gates=[rollback.depth.max >= 2]'")
            .status == 0);
  CHECK(shell.error_of("laglab connect s.yaml --set model=lockstep") == Holding("--serve"));
}

TEST_CASE("a room runs over IPv6 where the machine has it") {
  const LiveShell shell;
  if (shell.run("grep -q '^0\\{31\\}1 ' /proc/net/if_inet6").status != 0) return;
  CHECK(shell.with_server("[::1]:0", "laglab connect s.yaml --to $address").status == 0);
}
