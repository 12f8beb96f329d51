// What programs write for laglab to read: replays, results, and the command protocol's answers.
#include <cstring>

#include "determinism/bisect.hpp"
#include "fuzz/targets.hpp"
#include "report/formats.hpp"
#include "report/json.hpp"
#include "report/result_reader.hpp"
#include "report/study_summary.hpp"
#include "scenario/load.hpp"
#include "sim/simulate.hpp"
#include "study/baseline.hpp"
#include "study/merge.hpp"
#include "support/hostile_result.hpp"
#include "support/scratch.hpp"

namespace laglab::fuzz {

namespace {

/// Gives its path.
std::string save(const std::string& input) {
  static const Scratch folder;
  // Some file systems wait for the disk when a file is overwritten.
  std::filesystem::remove(folder.path("input"));
  folder.write("input", input);
  return folder.path("input");
}

Scenario scenario_from(std::string_view yaml) {
  return build_scenario(read_scenario_text(yaml, "fuzz.yaml"));
}

const Inputs replay_paths{LAGLAB_SOURCE_DIR "/tests/determinism/duel-1.replay",
                          LAGLAB_SOURCE_DIR "/tests/determinism/swarm-1.replay"};

Inputs replay_samples() {
  Inputs samples;
  for (const std::string& path : replay_paths) {
    std::ifstream file(path, std::ios::binary);
    samples.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  return samples;
}

/// Gives each whole block its right hash, so that damage gets past that check.
std::string rehashed(std::string file) {
  std::uint64_t hash = replay_version;
  std::uint32_t size = 0;
  for (std::size_t at = replay_magic.size() + sizeof replay_version;
       at + sizeof size <= file.size(); at += size + sizeof hash) {
    std::memcpy(&size, &file[at], sizeof size);
    at += sizeof size;
    if (at + size + sizeof hash > file.size()) break;
    hash = hash_bytes({reinterpret_cast<const std::uint8_t*>(&file[at]), size}, hash);
    std::memcpy(&file[at + size], &hash, sizeof hash);
  }
  return file;
}

void take_replay(std::string_view bytes) {
  const std::string path = save(rehashed(std::string(bytes)));
  ReplayReader replay(path);
  ReplayReader sound(replay_paths[replay.header().setup.find("swarm") != std::string::npos]);
  verify_replay(replay);
  ReplayReader again(path);
  bisect_replays(sound, again);
}

std::string json_of(const Result& result) {
  std::string text;
  write_json(result, [&](std::string_view more) { text += more; });
  return text;
}

Inputs result_samples() {
  const Scenario scenario = scenario_from(
      "{duration: 1s, warmup: 0, network: {rtt: 50ms, loss: 20%}, gates: [rtt.max < 1ms]}");
  const RunResult run = simulate(scenario, 1, {.detail_steps = 4});
  // With few metrics, so that mutations also fall on the rest.
  Result small = as_baseline({.runs = {run, simulate(scenario, 2)}});
  small.runs[0].detail = run.detail;
  small.runs[0].gates = run.gates;
  Result hostile = hostile_result();
  for (RunResult& each : hostile.runs) {
    each.detail = nullptr;
    each.gates = run.gates;
  }
  return {json_of(small), json_of(hostile)};
}

void take_result(std::string_view text) {
  const Result result = merge_results({{"input", read_result_file(save(std::string(text)))}});
  for (const Format& format : all_formats()) {
    if (format.write != nullptr) format.write(result, [](std::string_view) {});
  }
  study_summary(result, {});
  judge_against(result, "input", result, tolerances_from({}));
}

/// The first tick of a client follows the greeting and both ends' starts.
Inputs answer_samples() {
  const std::string client =
      "pressed 1\npredicted 1 0.5 2 3 1\nshown 1\ntook 2\ndrew 1.5 0 1 2 3 1\nrtt 50000000\n"
      "reconciled 1 0.25 0\nsend -1 00ff\ncount laps 1\nsample speed 2.5\ndone\n";
  const std::string server = "ran 0 1 0 1 2 3 1\nplaced 2 0 1 2 3 1\nsend 0 beef\ndone\n";
  const std::string peer = "pressed 1\nchecksum 1 77\nframe 0 2\nwake_at 5000000\ndone\n";
  return {"netcode 1\nread speed\ndone\ndone\n" + server + "done\n" + client + "done\n" + client,
          "netcode 1 peers timers prompt\ndone\ndone\n" + peer + "done\n" + peer + peer};
}

/// The command is `cat`, which gives the answers whatever it is asked.
void take_answers(std::string_view text) {
  static const Scenario plain = scenario_from("{duration: 1s, warmup: 0, clients: 2}");
  Scenario scenario = plain;
  scenario.model = Model::foreign;
  const std::string path = save(std::string(text) + "\nfail no more answers\n");
  scenario.model_code = ForeignCode{.command = {"cat", path}, .path = "."};
  const std::vector<Divergence> found = simulate(scenario, 1).divergences;
  const auto refusal = std::ranges::find_if(found, [](const Divergence& each) {
    return each.name == "malformed_line" || each.name == "bad_report";
  });
  if (refusal != found.end()) throw InputError(refusal->message);
}

}  // namespace

std::vector<Target> file_targets() {
  return {{"replay", replay_samples, take_replay},
          {"result", result_samples, take_result},
          {"command", answer_samples, take_answers}};
}

}  // namespace laglab::fuzz
