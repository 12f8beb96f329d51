#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/command_line.hpp"
#include "metrics/errors.hpp"
#include "report/text.hpp"

namespace {

using laglab::ExitStatus;

int complain(const std::string& message, ExitStatus status) {
  std::fprintf(stderr, "laglab: %s\n", laglab::printable_lines(message).c_str());
  return static_cast<int>(status);
}

void exit_interrupted(int /*signal*/) { std::_Exit(static_cast<int>(ExitStatus::interrupted)); }

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file size limit is then a failed write like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGINT, exit_interrupted);
  try {
    const ExitStatus status = laglab::run_command_line(argc, argv);
    laglab::check_stdout();
    return static_cast<int>(status);
  } catch (const laglab::InputError& error) {
    return complain(error.what(), ExitStatus::bad_input);
  } catch (const laglab::IoError& error) {
    return complain(error.what(), ExitStatus::io_or_internal_error);
  } catch (const std::exception& error) {
    return complain(std::string("internal error: ") + error.what(),
                    ExitStatus::io_or_internal_error);
  }
}
