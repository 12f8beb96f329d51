#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "cli/command_line.hpp"
#include "metrics/errors.hpp"
#include "report/output_file.hpp"
#include "report/text.hpp"
#include "sim/interrupt.hpp"

namespace {

using laglab::ExitStatus;

int complain(const std::string& message, ExitStatus status) {
  std::fprintf(stderr, "laglab: %s\n", laglab::printable_lines(message).c_str());
  return static_cast<int>(status);
}

/// The first lets a study keep its finished runs, and a later one does not wait for that. Programs
/// such as `timeout` send two at once, which count as one.
void on_interrupt(int /*signal*/) {
  static std::atomic<std::time_t> first{0};
  const std::time_t now = std::time(nullptr);
  std::time_t earlier = 0;
  if (!first.compare_exchange_strong(earlier, now) && now > earlier + 1) {
    std::_Exit(static_cast<int>(ExitStatus::interrupted));
  }
  laglab::interrupt_requested = true;
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file size limit is then a failed write like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  try {
    const ExitStatus status = laglab::run_command_line(argc, argv);
    laglab::check_stdout();
    return static_cast<int>(laglab::interrupt_requested ? ExitStatus::interrupted : status);
  } catch (const laglab::Interrupted&) {
    return complain("interrupted", ExitStatus::interrupted);
  } catch (const laglab::InputError& error) {
    return complain(error.what(), ExitStatus::bad_input);
  } catch (const laglab::IoError& error) {
    return complain(error.what(), ExitStatus::io_or_internal_error);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; use fewer clients, units or --jobs, or allow more memory",
                    ExitStatus::io_or_internal_error);
  } catch (const std::exception& error) {
    return complain(std::string("internal error: ") + error.what(),
                    ExitStatus::io_or_internal_error);
  }
}
