#include <fmt/core.h>

#include <memory>
#include <optional>

#include "cli/commands.hpp"
#include "cli/examples.hpp"
#include "report/output_file.hpp"
#include "report/text.hpp"
#include "scenario/values.hpp"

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
  - corrections.rate <= 0.5/s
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

ExitStatus init_example(const std::string& name, const Invocation& invocation) {
  const std::string folder = invocation.operands.empty() ? name : invocation.operands[0];
  if (folder == "-" || folder.empty())
    throw InputError("an example is several files; give a folder");
  std::string guide;
  for (const std::string& path : write_example(name, folder)) {
    print(fmt::format("Wrote {}\n", shell_quote(path)));
    if (guide.empty() || path.ends_with("/scenario.yaml")) guide = path;
  }
  print(fmt::format("The top of {} says how to run it.\n", shell_quote(guide)));
  return ExitStatus::passed;
}

}  // namespace

CommandSpec init_command() {
  const auto example = std::make_shared<std::optional<std::string>>();
  return {"init",
          "Write a commented scenario, or an example project, to start from",
          {"laglab init lobby.yaml", "laglab init --example racer my-game"},
          {"FILE", "A new file (default: scenario.yaml); - for standard output", false},
          {{"--example", "NAME",
            "Write a project into the folder FILE (default: NAME): " + join(example_names()),
            [example](const std::string& name) { *example = name; }}},
          [example](const Invocation& invocation) {
            return *example ? init_example(**example, invocation) : init(invocation);
          }};
}

}  // namespace laglab
