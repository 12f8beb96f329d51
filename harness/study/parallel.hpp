// Does numbered pieces of work on several threads.
#pragma once

#include <cstddef>
#include <functional>

namespace laglab {

/// Starts the indices in order, on `jobs` threads (0 is one for each core). After an interrupt or
/// an exception it starts no more. It rethrows the exception of the lowest index, but not
/// Interrupted. `while_waiting` is called on the calling thread about ten times a second.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work,
                  const std::function<void()>& while_waiting = {});

}  // namespace laglab
