// What every output format promises, through the built program.
#include "cli/shell.hpp"
#include "report/formats.hpp"

namespace laglab {
namespace {

struct OutputShell : Shell {
  OutputShell() {
    write("s.yaml", R"(
name: '=<b>&|"x'
duration: 3s
network: {latency: 30ms, loss: 10%}
clients: [{name: '@<i>&|"y', script: roam}]
gates: [link.up.loss <= 1%])");
    // Too long to finish, so only a command that gives up first can pass with it.
    write("slow.yaml", "{duration: 30d, clients: 20}");
  }
};

TEST_CASE("every format is written on failure and is the same from a saved result") {
  const OutputShell shell;
  std::string fresh = "laglab run s.yaml --seeds 3";
  std::string saved = "laglab report fresh.json";
  for (const Format& format : all_formats()) {
    fresh += " --" + format.name + " fresh." + format.name;
    saved += " --" + format.name + " saved." + format.name;
  }
  CHECK(shell.run(fresh).status == 1);
  CHECK(shell.run(saved).status == 1);
  for (const Format& format : all_formats()) {
    CAPTURE(format.name);
    const std::string text = shell.read("fresh." + format.name);
    CHECK(text.size() > 100);
    CHECK((shell.read("saved." + format.name) == text));
    CHECK((shell.run("laglab report fresh.json --" + format.name + " -").out == text));
  }
}

TEST_CASE("names stay text from the scenario to each file") {
  const OutputShell shell;
  const auto output = [&](const std::string& name) {
    return shell.run("laglab run s.yaml --" + name + " -").out;
  };
  CHECK(output("csv") == Holding(R"(,"'=<b>&|""x",1,"'@<i>&|""y",)"));
  CHECK(output("junit") == Holding(R"(name="=&lt;b>&amp;|&quot;x")"));
  CHECK(output("markdown") == Holding(R"(| `=<b>&\|"x` |)"));
  CHECK(output("trace") == Holding(R"("name":"@<i>&|\"y")"));
}

TEST_CASE("a full disk gives status 3 and leaves the old file whole in every format") {
  const OutputShell shell;
  shell.write("out", "old");
  const auto files = shell.file_count();
  for (const Format& format : all_formats()) {
    CAPTURE(format.name);
    const std::string command = "laglab run s.yaml --" + format.name;
    // The limit does not apply to a pipe, so the message gets out.
    const Outcome limited =
        shell.run("set -o pipefail; (ulimit -f 0; " + command + " out) 2>&1 | cat");
    CHECK(limited.status == 3);
    CHECK(limited.out == Holding("cannot write 'out'"));
    CHECK(shell.read("out") == "old");
    CHECK(shell.file_count() == files);
    CHECK(shell.run(command + " /dev/full").status == 3);
    CHECK(shell.run(command + " - >/dev/full").status == 3);
  }
}

TEST_CASE("a bad output is caught before the study runs in every format") {
  const OutputShell shell;
  const std::string slow = "timeout 20 laglab run slow.yaml --";
  for (const Format& format : all_formats()) {
    for (const std::string path : {"missing/out", ".", "s.yaml/out"}) {
      CHECK(shell.error_of(slow + format.name + ' ' + path, 3) == Holding("cannot write '" + path));
    }
    CHECK(shell.error_of(slow + format.name + " slow.yaml") == Holding("would overwrite"));
  }
  CHECK(shell.error_of(slow + "trace-window 1s..2s") == Holding("needs --trace"));
  CHECK(shell.error_of(slow + "set duration=29d --trace t --trace-window 29d..") ==
        Holding("no run lasts longer than 29d"));
}

TEST_CASE("a trace takes its window and leaves the result alone") {
  const OutputShell shell;
  shell.run(R"(
laglab run s.yaml --json plain.json
laglab run s.yaml --json traced.json --trace whole
laglab report plain.json --trace-window 1s..1100ms --trace part)");
  CHECK((shell.read("plain.json") == shell.read("traced.json")));
  CHECK(shell.read("part") == Holding(R"("name":"up")"));
  CHECK(shell.read("part").size() < shell.read("whole").size() / 10);
}

TEST_CASE("an edited result is not traced and the old trace stays") {
  const OutputShell shell;
  shell.write("trace", "old");
  shell.run("laglab run s.yaml --json - | sed s/30ms/40ms/ >edited.json");
  const Outcome outcome = shell.run("laglab report edited.json --trace trace");
  CHECK(outcome.status == 2);
  CHECK(outcome.err == Holding("its digest is"));
  CHECK(shell.read("trace") == "old");
}

}  // namespace
}  // namespace laglab
