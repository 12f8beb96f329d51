// libuv's event loop, and the file descriptors that it watches.
#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "core/time.hpp"

namespace laglab {

/// It must outlive its timers and sockets, and all of them belong to one thread.
class EventLoop {
 public:
  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  /// Monotonic, since the loop was made. Each call reads the clock.
  Time now() const { return std::chrono::steady_clock::now() - origin_; }
  std::chrono::steady_clock::time_point origin() const { return origin_; }

  /// Returns after `stop` or Ctrl-C, and may be called again. It throws what a callback threw.
  void run();
  void stop();

 private:
  friend class Watch;
  struct Handles;

  std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  std::unique_ptr<Handles> handles_;
  std::exception_ptr failure_;
};

struct Readiness {
  bool to_read = false;
  bool to_write = false;

  bool operator==(const Readiness&) const = default;
};

/// Owns a descriptor, and calls back for as long as it is ready in a way that is wanted. An error
/// counts as ready, so that the next read or write finds it.
class Watch {
 public:
  Watch(EventLoop& loop, int descriptor, std::function<void(Readiness)> on_ready);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  int descriptor() const { return descriptor_; }
  /// At first nothing is wanted.
  void want(Readiness wanted);

 private:
  struct Handle;

  int descriptor_;
  /// libuv frees it, a turn of the loop after the watch has gone.
  Handle* handle_;
};

}  // namespace laglab
