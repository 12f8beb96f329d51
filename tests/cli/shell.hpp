// A shell in a temporary folder, with the built laglab on its path.
#pragma once

#include <sys/wait.h>

#include "report/text.hpp"
#include "support/scratch.hpp"
#include "support/text_checks.hpp"

namespace laglab {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Shell : public Scratch {
 public:
  Outcome run(const std::string& command) const {
    const Scratch streams;
    streams.write("script", "cd " + shell_quote(path(".")) + " || exit\nPATH=" +
                                shell_quote(LAGLAB_PROGRAM_DIR) + ":$PATH\n" + command);
    const std::string line = "cd " + shell_quote(streams.path(".")) + " && bash script >out 2>err";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
  }

  /// The message of a command that must exit with `status` and print no result.
  std::string error_of(const std::string& command, int status = 2) const {
    const Outcome outcome = run(command);
    CAPTURE(command);
    CHECK(outcome.status == status);
    CHECK(outcome.out.empty());
    return outcome.err;
  }
};

}  // namespace laglab
