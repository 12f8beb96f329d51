// The examples, and the processes behind a command, through the built program.
#include "cli/shell.hpp"
#include "netplug/mock.hpp"

using namespace laglab;

namespace {

const std::string js =
    "laglab run '" LAGLAB_SOURCE_DIR "/examples/js-netcode/scenario.yaml' --allow-code ";
const std::string cpp = "laglab run '" LAGLAB_SOURCE_DIR
                        "/examples/cpp-netcode/scenario.yaml' --allow-code "
                        "--set model.plugin='" LAGLAB_CPP_NETCODE "' ";

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// Starts a process that would outlive it by a minute, writes both ids, and then hangs.
const std::string hang =
    "const fs = require('fs'); const {pid} = require('child_process').spawn('sleep', ['60']); "
    "fs.writeFileSync('ids.part', process.pid + ' ' + pid); fs.renameSync('ids.part', 'ids'); "
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000)";
/// One that has ended may not have been waited for yet.
const std::string list_survivors =
    "sleep 0.2; for id in $(cat ids); do grep -s '^State:.[^Z]' /proc/$id/status; done; test -s "
    "ids";

}  // namespace

TEST_CASE("the JavaScript example passes with the same bytes and its bug is caught") {
  const Shell shell;
  const std::string seeds = js + "--set duration=4s --seeds 2 ";
  CHECK(shell.run(seeds + "--jobs 1 --json a.json").status == 0);
  CHECK(shell.run(seeds + "--jobs 2 --json b.json").status == 0);
  CHECK(shell.read("a.json") == shell.read("b.json"));
  const Outcome buggy = shell.run(js + "--set duration=4s --set model.settings.bug=skip_replay");
  CHECK(buggy.status == 1);
  CHECK(has(buggy.out, "FAIL  corrections.count"));
}

TEST_CASE("the C++ example passes and its own metric is in every report") {
  const Shell shell;
  const Outcome run = shell.run(cpp + "--json a.json");
  CHECK(run.status == 0);
  CHECK(has(run.out, "custom.inputs_sent.mean: "));
  for (const std::string format : {"json", "csv", "markdown", "html"})
    CHECK(has(shell.run("laglab report a.json --" + format + " -").out, "custom.inputs_sent.mean"));
  const Outcome stalled = shell.run(cpp + "--set model.settings.input_delay=1 --json b.json");
  CHECK(has(stalled.out, "FAIL  stalls.share"));
  CHECK(has(shell.run("laglab compare a.json b.json").out, "custom.inputs_sent.mean"));
}

TEST_CASE("a run that throws leaves its message and the other runs") {
  const Shell shell;
  shell.write("s.yaml",
              mock_yaml({{"tick", "if (node.clients == 2 && tick == 9) throw Error('oops')"}}));
  const Outcome run = shell.run("laglab run s.yaml --allow-code --vary clients=1,2,3 --csv -");
  CHECK(run.status == 1);
  CHECK(has(run.err, "Error: oops"));
  CHECK(has(run.out, "client-3"));
  CHECK(shell.run("laglab check s.yaml --allow-code --set clients=2").status == 1);
}

TEST_CASE("a hang is named and leaves no process") {
  const Shell shell;
  shell.write("s.yaml", mock_yaml({{"tick", "if (isServer && tick == 5) {" + hang + "}"}}));
  const Outcome run = shell.run("laglab run s.yaml --allow-code --set model.timeout=2s");
  CHECK(run.status == 1);
  CHECK(has(run.out, "hang at tick 5"));
  const Outcome survivors = shell.run(list_survivors);
  CHECK(survivors.status == 0);
  CHECK(survivors.out == "");
}

TEST_CASE("an interrupt leaves no process") {
  const Shell shell;
  shell.write("s.yaml", mock_yaml({{"tick", hang}}));
  const Outcome run = shell.run(
      "laglab run s.yaml --allow-code & for i in $(seq 200); do test -e ids && break; sleep 0.05; "
      "done; kill -INT $!; wait $!");
  CHECK(run.status == 130);
  const Outcome survivors = shell.run(list_survivors);
  CHECK(survivors.status == 0);
  CHECK(survivors.out == "");
}

TEST_CASE("a command that cannot start is bad input") {
  const Shell shell;
  shell.write("s.yaml", "model: {command: ['./missing; touch ran']}");
  CHECK(has(shell.error_of("laglab run s.yaml --allow-code"), "cannot be started"));
  CHECK(shell.file_count() == 1);
}

TEST_CASE("a library's faults are named with their tick") {
  const Shell shell;
  shell.write("s.yaml", "duration: 3s\nmodel: {plugin: '" LAGLAB_FAULTY_NETCODE "'}");
  const std::string run = "laglab run s.yaml --allow-code --set model.settings.fault=";
  CHECK(shell.run(run + "none").status == 0);
  CHECK(has(shell.run(run + "nan").out, "bad_report at tick 77"));
  CHECK(has(shell.run(run + "handle").out, "bad_call at tick 77"));
  CHECK(has(shell.run(run + "throw").out, "exception: oops"));
  CHECK(has(shell.run(run + "abort").out, "crash at tick 77"));
}

TEST_CASE("keys of the built-in netcode are refused") {
  const Shell shell;
  for (const std::string key : {"netcode.timeout=1s", "rules.teams=2", "level.size=50m"})
    CHECK(has(shell.error_of(js + "--set " + key), "no effect under this model"));
}
