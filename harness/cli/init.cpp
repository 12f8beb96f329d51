#include <fmt/core.h>

#include "cli/commands.hpp"
#include "report/output_file.hpp"
#include "report/text.hpp"

namespace laglab {

namespace {

constexpr std::string_view starter =
    R"(# A laglab scenario: a room, its players, their network, and the limits that must hold.
#   laglab run FILE      runs it, and exits 1 if a gate fails
#   laglab check FILE    shows every setting, defaults included

game: arena               # see: laglab list games
duration: 60s             # simulated time
seed: 1                   # the same seed gives the same result
tick_rate: 60

netcode:
  snapshot_rate: 20       # states sent to each client, a second
  redundancy: 8           # each message repeats this many of the newest inputs

network:                  # each client's link, in each direction
  latency: 40ms           # one way
  jitter: 5ms
  loss: 2%
  # preset: 4g            # see: laglab list presets
  # up: {loss: 10%}       # up and down override one direction

clients:                  # see: laglab list scripts
  - {name: runner, count: 3, script: roam}
  - {name: jumper, script: strafe_jump}

# events:
#   - {at: 20s, for: 2s, clients: jumper, network: {loss: 100%}}

gates:                    # each must hold for every client; see: laglab list metrics
  - prediction.error.p99 <= 1cm
  - inputs.missed <= 1%
  - snapshots.gap.p99 <= 150ms
  - bandwidth.down.wire <= 4kB/s
)";

ExitStatus init(const Invocation& invocation) {
  const std::string path = invocation.operands.empty() ? "scenario.yaml" : invocation.operands[0];
  if (path == "-") {
    print(starter);
  } else {
    create_new_file(path, starter);
    print(fmt::format("Wrote {0}. Run it with: laglab run {0}\n", shell_quote(path)));
  }
  return ExitStatus::passed;
}

}  // namespace

CommandSpec init_command() {
  return {"init",
          "Write a commented scenario to start from",
          {"laglab init lobby.yaml"},
          {"FILE", "A new file (default: scenario.yaml); - for standard output", false},
          {},
          init};
}

}  // namespace laglab
