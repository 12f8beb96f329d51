#include "cli/recording.hpp"

#include <fmt/core.h>

#include "determinism/replay_recorder.hpp"
#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"

namespace laglab {

namespace {

int recorded_client(const RecordOptions& options, const Scenario& scenario) {
  if (!options.peer) return 0;
  std::vector<std::string> names;
  for (const ClientSpec& client : scenario.clients) {
    if (fold_name(client.name) == fold_name(*options.peer)) return static_cast<int>(names.size());
    names.push_back(client.name);
  }
  throw InputError(fmt::format("--record-peer: no client is named '{}'{}", *options.peer,
                               did_you_mean(*options.peer, names)));
}

}  // namespace

void add_record_options(CommandSpec& command, RecordOptions& options) {
  command.options.push_back({"--record", "PATH", "Write a replay of a lockstep or rollback run",
                             [&](const std::string& path) { options.path = path; }});
  command.options.push_back({"--record-peer", "NAME",
                             "Whose states it holds (default: the first client's)",
                             [&](const std::string& name) { options.peer = name; }});
}

void arrange_recording(const RecordOptions& options, const Plan& plan, const Outputs& outputs,
                       RunnerOptions& runner) {
  if (!options.path) {
    if (options.peer) throw InputError("--record-peer needs --record PATH");
    return;
  }
  if (plan.size() != 1 || runner.shard) {
    throw InputError(
        "--record is for one run; give one scenario and one seed, pin any matrix with --set, and "
        "leave out --shard");
  }
  if (!is_of_peers(plan.variants.front().model)) {
    throw InputError("--record is for lockstep and rollback; add --set model=rollback");
  }
  const int client = recorded_client(options, plan.variants.front());
  const OutputFile file = outputs.open_beside("record", *options.path);
  if (file.is_stdout()) throw InputError("a replay is binary; give --record a file's path");

  runner.run = [file, client](const Scenario& scenario, std::uint64_t seed, Watching watching) {
    const Props props(scenario, seed);
    RunResult result;
    file.write([&](const Sink& sink) {
      ReplayRecorder recorder(props, client, sink);
      watching.recorder = &recorder;
      result = simulate(scenario, seed, watching);
      recorder.finish();
    });
    return result;
  };
}

}  // namespace laglab
