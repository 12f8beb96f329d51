#include "cast/foreign/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "cast/foreign/guest.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"

namespace laglab::foreign {

namespace {

/// Twice what the largest datagram takes in hex.
constexpr std::size_t longest_line = 1U << 18;
/// Short enough that Ctrl-C feels immediate.
constexpr int between_checks_ms = 20;
/// Lets a child that has been told to end write out its logs or its profile.
constexpr int time_to_end_ms = 1000;

std::string reason_of(int error) { return std::generic_category().message(error); }

}  // namespace

void ChildProcess::Descriptor::close() {
  if (number >= 0) ::close(std::exchange(number, -1));
}

ChildProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw IoError("cannot make a pipe: " + reason_of(errno));
  reader.number = ends[0];
  writer.number = ends[1];
}

ChildProcess::ChildProcess(const ForeignCode& code, std::function<void()> heed_interrupt)
    : code_(code), heed_interrupt_(std::move(heed_interrupt)), buffer_(longest_line, '\0') {
  start();
  output_.writer.close();
  fcntl(input_.writer.number, F_SETFL, O_NONBLOCK);
}

/// Not with posix_spawn, which cannot have the child killed when we are.
void ChildProcess::start() {
  std::vector<std::string> words = code_.command;
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) argv[index] = words[index].data();
  Pipe failure;
  id_ = fork();
  if (id_ < 0) throw IoError("cannot start a process: " + reason_of(errno));
  if (id_ == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(input_.reader.number, STDIN_FILENO);
    dup2(output_.writer.number, STDOUT_FILENO);
    if (chdir(code_.path.c_str()) == 0) execvp(argv[0], argv.data());
    const int error = errno;
    _exit(write(failure.writer.number, &error, sizeof error) < 0 ? 126 : 127);
  }
  failure.writer.close();
  int error = 0;
  if (read(failure.reader.number, &error, sizeof error) <= 0) return;
  waitpid(id_, nullptr, 0);
  throw InputError(fmt::format("model.command: '{}' cannot be started in the folder {}: {}",
                               words[0], code_.path, reason_of(error)));
}

ChildProcess::~ChildProcess() {
  input_.writer.close();
  pollfd hangup{output_.reader.number, 0, 0};
  if (is_idle_) poll(&hangup, 1, time_to_end_ms);
  // It has not been waited for, so the number is still its own.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void ChildProcess::ask(std::string_view text) {
  is_idle_ = false;
  deadline_ = std::chrono::steady_clock::now() + code_.timeout;
  unwritten_ = text;
  write_some();
}

void ChildProcess::write_some() {
  const ssize_t written = write(input_.writer.number, unwritten_.data(), unwritten_.size());
  if (written > 0) unwritten_.remove_prefix(written);
}

std::string_view ChildProcess::read_line() {
  for (;; read_some()) {
    const std::string_view held(&buffer_[begin_], end_ - begin_);
    if (const std::size_t length = held.find('\n'); length != std::string_view::npos) {
      begin_ += length + 1;
      return held.substr(0, length);
    }
    if (held.size() == buffer_.size()) {
      throw Misbehaviour("malformed_line",
                         fmt::format("it wrote a line of over {} bytes", longest_line));
    }
    std::memmove(buffer_.data(), held.data(), held.size());
    begin_ = 0;
    end_ = held.size();
  }
}

/// It also writes, since the child may not read on until its answers are taken.
void ChildProcess::read_some() {
  std::array<pollfd, 2> ends{
      {{output_.reader.number, POLLIN, 0}, {input_.writer.number, POLLOUT, 0}}};
  const bool is_quiet = poll(ends.data(), unwritten_.empty() ? 1 : 2, between_checks_ms) <= 0;
  if (heed_interrupt_) heed_interrupt_();
  if (ends[1].revents != 0) write_some();
  if (ends[0].revents != 0) {
    const ssize_t count = read(output_.reader.number, &buffer_[end_], buffer_.size() - end_);
    if (count > 0) end_ += count;
    if (count == 0) output_.reader.close();
  }
  if (is_quiet || std::chrono::steady_clock::now() > deadline_) check_on_it();
}

void ChildProcess::check_on_it() const {
  siginfo_t end{};
  waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT);
  if (end.si_pid != 0 && end.si_code == CLD_EXITED) {
    throw Misbehaviour("exit", fmt::format("the command exited with status {}", end.si_status));
  }
  if (end.si_pid != 0) {
    throw Misbehaviour("crash", fmt::format("the command was ended by signal {} ({})",
                                            end.si_status, strsignal(end.si_status)));
  }
  if (std::chrono::steady_clock::now() <= deadline_) return;
  throw Misbehaviour(
      "hang", fmt::format("the command did not answer within {}; write `done` for every line and "
                          "flush it, or raise model.timeout",
                          spell_quantity(to_seconds(code_.timeout), Unit::seconds)));
}

}  // namespace laglab::foreign
