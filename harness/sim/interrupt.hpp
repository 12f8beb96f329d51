// The request to stop early, which a signal handler may make.
#pragma once

#include <atomic>
#include <exception>

namespace laglab {

inline std::atomic<bool> interrupt_requested{false};

/// Thrown out of a run that was given up.
class Interrupted : public std::exception {};

}  // namespace laglab
