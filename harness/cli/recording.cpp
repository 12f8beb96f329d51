#include "cli/recording.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "cli/console.hpp"
#include "determinism/replay_recorder.hpp"
#include "metrics/errors.hpp"
#include "metrics/suggest.hpp"
#include "sim/isolation.hpp"

namespace laglab {

namespace {

void check_spool(bool is_sound) {
  if (!is_sound)
    throw IoError(
        fmt::format("cannot keep the replay in a temporary file: {}", std::strerror(errno)));
}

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

Recording::Recording(const RecordOptions& options, const Plan& plan, const Outputs& outputs,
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
  file_ = outputs.open_beside("record", *options.path);
  if (file_->is_stdout()) throw InputError("a replay is binary; give --record a file's path");
  std::FILE* spool = std::tmpfile();
  check_spool(spool != nullptr);
  spool_ = {spool, std::fclose};

  runner.run = [spool, client](const Scenario& scenario, std::uint64_t seed, Watching watching) {
    const Props props(scenario, seed);
    const Sink sink = [&](std::string_view bytes) {
      check_spool(std::fwrite(bytes.data(), 1, bytes.size(), spool) == bytes.size());
    };
    ReplayRecorder recorder(props, client, sink);
    watching.recorder = &recorder;
    RunResult result = simulate(scenario, seed, watching);
    recorder.finish();
    check_spool(std::fflush(spool) == 0);
    return result;
  };
}

void Recording::save(const Result& result) const {
  if (!file_ || result.runs.empty()) return;
  if (is_broken(result.runs.front()))
    return print_note("no replay is written of a run that broke off");
  file_->write([&](const Sink& sink) {
    check_spool(std::fseek(spool_.get(), 0, SEEK_SET) == 0);
    std::array<char, BUFSIZ> block{};
    while (std::feof(spool_.get()) == 0) {
      const std::size_t size = std::fread(block.data(), 1, block.size(), spool_.get());
      check_spool(std::ferror(spool_.get()) == 0);
      sink({block.data(), size});
    }
  });
}

}  // namespace laglab
