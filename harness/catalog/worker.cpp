#include "catalog/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <optional>

#include "catalog/parcel.hpp"
#include "metrics/errors.hpp"
#include "metrics/units.hpp"
#include "plugin/range_check.hpp"

namespace laglab {

namespace {

/// Short enough for Ctrl-C to feel immediate.
constexpr std::chrono::milliseconds between_looks{20};

/// In memory that both processes share, so it outlives a crash.
struct Pulse {
  std::atomic<Time> reached{};
  CallLog calls;
};

Pulse* own_pulse = nullptr;

/// Every kind but `output` is a worker's last word.
enum class Kind : std::uint8_t { output, answer, bad_input, failed_io, out_of_memory, fault };

struct Heading {
  Kind kind;
  std::size_t size;
};

[[noreturn]] void fail(std::string_view what) {
  throw IoError(fmt::format("cannot {} for a plug-in's process: {}", what,
                            std::generic_category().message(errno)));
}

void send(int pipe, Kind kind, std::string_view body) {
  const std::string message = pack(Heading{kind, body.size()}).append(body);
  for (std::string_view left = message; !left.empty();) {
    const ssize_t written = write(pipe, left.data(), left.size());
    if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    left.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void leave_the_host(pid_t host) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != host) _exit(EXIT_FAILURE);
  // The host's handlers, such as a test framework's, must not speak for the worker.
  for (const int number : {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    std::signal(number, SIG_DFL);
  std::signal(SIGTTOU, SIG_IGN);
  on_exit([](int status, void*) { _exit(status); }, nullptr);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setvbuf(stdout, nullptr, _IONBF, 0);
  // Each machine's copy of a library holds a descriptor.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

[[noreturn]] void serve(const Work& work, int pipe) {
  using Texts = std::vector<std::string>;
  try {
    send(pipe, Kind::answer, work([&](std::string_view text) { send(pipe, Kind::output, text); }));
  } catch (const InputError& error) {
    send(pipe, Kind::bad_input, error.what());
  } catch (const IoError& error) {
    send(pipe, Kind::failed_io, error.what());
  } catch (const std::bad_alloc&) {
    send(pipe, Kind::out_of_memory, "");
  } catch (const PluginFault& fault) {
    send(pipe, Kind::fault, pack(Texts{fault.name, fault.field, fault.what()}));
  } catch (const std::exception& error) {
    send(pipe, Kind::fault,
         pack(Texts{"crash", "", std::string("an exception was not caught: ") + error.what()}));
  } catch (...) {
    send(pipe, Kind::fault, pack(Texts{"crash", "", "an exception was not caught"}));
  }
  _exit(EXIT_SUCCESS);
}

class Worker {
 public:
  explicit Worker(const Work& work);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    end();
    close(pipe_);
  }

  std::string await(const Supervision& supervision);

 private:
  /// Waits a moment for bytes, and says whether any came.
  bool receive();
  /// Hands on the whole messages, and gives the answer if it is among them.
  std::optional<std::string> deliver(const WorkerOutput& take);
  bool has_ended() const;
  /// Gives its status.
  int end();
  [[noreturn]] void blame(const std::string& name, const std::string& message) const;

  std::shared_ptr<Pulse> pulse_;
  pid_t pid_ = 0;
  int pipe_ = -1;
  bool is_closed_ = false;
  std::string received_;
};

Worker::Worker(const Work& work) {
  void* page =
      mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) fail("get memory");
  pulse_.reset(new (page) Pulse, [](Pulse* pulse) { munmap(pulse, sizeof *pulse); });

  // A worker that another thread started meanwhile would hold this pipe open.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("make a pipe");
  std::fflush(stdout);
  const pid_t host = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    own_pulse = pulse_.get();
    leave_the_host(host);
    serve(work, ends[1]);
  }
  close(ends[1]);
  pipe_ = ends[0];
  if (pid_ < 0) {
    close(pipe_);
    fail("fork");
  }
  setpgid(pid_, pid_);
}

std::string Worker::await(const Supervision& supervision) {
  // Waits are counted, not timed, so that time spent suspended is not taken for a hang.
  Time quiet{};
  std::pair<Time, std::uint64_t> seen;
  while (quiet < supervision.timeout) {
    const bool was_over = has_ended();
    const bool has_news = receive();
    const std::pair<Time, std::uint64_t> now{pulse_->reached, pulse_->calls.count};
    if (supervision.watch) supervision.watch(now.first);
    if (std::optional<std::string> answer = deliver(supervision.take)) return std::move(*answer);
    if (was_over && !has_news) {
      const int status = end();
      blame("crash", WIFSIGNALED(status)
                         ? fmt::format("the plug-in died of signal {} ({})", WTERMSIG(status),
                                       strsignal(WTERMSIG(status)))
                         : fmt::format("the plug-in exited with status {}", WEXITSTATUS(status)));
    }
    quiet = has_news || now != seen ? Time{} : quiet + between_looks;
    seen = now;
  }
  end();
  blame("hang", fmt::format("the plug-in made no progress for {} of real time (its `timeout`)",
                            format_quantity(to_seconds(supervision.timeout), Unit::seconds)));
}

bool Worker::receive() {
  pollfd waited{is_closed_ ? -1 : pipe_, POLLIN, 0};
  if (poll(&waited, 1, static_cast<int>(between_looks.count())) <= 0) return false;
  std::array<char, 1 << 16> bytes;
  const ssize_t count = read(pipe_, bytes.data(), bytes.size());
  is_closed_ = count == 0;
  if (count > 0) received_.append(bytes.data(), count);
  return count > 0;
}

std::optional<std::string> Worker::deliver(const WorkerOutput& take) {
  std::string_view left = received_;
  while (left.size() >= sizeof(Heading)) {
    const auto [kind, size] = unpack<Heading>(left);
    if (left.size() - sizeof(Heading) < size) break;
    std::string body(left.substr(sizeof(Heading), size));
    left.remove_prefix(sizeof(Heading) + size);
    if (kind == Kind::answer) return body;
    if (kind == Kind::bad_input) throw InputError(body);
    if (kind == Kind::failed_io) throw IoError(body);
    if (kind == Kind::out_of_memory) throw std::bad_alloc();
    if (kind == Kind::fault) {
      const auto texts = unpack<std::vector<std::string>>(body);
      throw WorkerFailure(texts.at(0), texts.at(1), texts.at(2), pulse_->reached);
    }
    take(body);
  }
  received_.erase(0, received_.size() - left.size());
  return std::nullopt;
}

bool Worker::has_ended() const {
  // It is left unreaped, so that its number still names its group.
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int Worker::end() {
  int status = 0;
  if (pid_ == 0) return status;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = 0;
  return status;
}

void Worker::blame(const std::string& name, const std::string& message) const {
  const CallName& call = pulse_->calls.last;
  const std::string last(call.data(), strnlen(call.data(), call.size()));
  throw WorkerFailure(name, "", last.empty() ? message : message + "; the last call was " + last,
                      pulse_->reached);
}

}  // namespace

std::string run_in_worker(const Work& work, const Supervision& supervision) {
  return Worker(work).await(supervision);
}

bool is_in_worker() { return own_pulse != nullptr; }

void note_progress(Time reached) {
  if (is_in_worker()) own_pulse->reached.store(reached, std::memory_order_relaxed);
}

CallLog& worker_calls() {
  if (!is_in_worker()) throw std::logic_error("this command cannot run a plug-in");
  return own_pulse->calls;
}

}  // namespace laglab
