#include "study/parallel.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <vector>

#include "metrics/errors.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

/// Those that this process may use, which under a scheduler is fewer than the machine has.
unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                  const std::function<void()>& while_waiting) {
  std::atomic<std::size_t> next{0};
  std::mutex failure_guard;
  std::size_t failed_index = count;
  std::exception_ptr failure;
  const auto take_work = [&] {
    for (std::size_t index = 0; !interrupt_requested && (index = next++) < count;) {
      try {
        work(index);
      } catch (const Interrupted&) {
        return;
      } catch (...) {
        next = count;
        const std::lock_guard lock(failure_guard);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(failed_index, index);
      }
    }
  };

  std::vector<std::future<void>> workers(
      std::min<std::size_t>(count, jobs == 0 ? usable_cores() : jobs));
  try {
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, take_work);
  } catch (const std::system_error&) {
    next = count;
    throw IoError(fmt::format(
        "cannot start {} threads under the limits on memory and processes; lower --jobs",
        workers.size()));
  }
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (while_waiting) while_waiting();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace laglab
