#include "live/event_loop.hpp"

#include <unistd.h>
#include <uv.h>

#include <string>
#include <utility>

#include "metrics/errors.hpp"
#include "sim/interrupt.hpp"

namespace laglab {

namespace {

/// Ctrl-C only sets a flag. Looking this often is too quick for a person to notice.
constexpr std::uint64_t interrupt_check_ms = 50;

void check(int status) {
  if (status < 0) throw IoError(std::string("the event loop failed: ") + uv_strerror(status));
}

}  // namespace

struct EventLoop::Handles {
  uv_loop_t loop{};
  uv_timer_t interrupt_check{};
};

EventLoop::EventLoop() : handles_(std::make_unique<Handles>()) {
  check(uv_loop_init(&handles_->loop));
  uv_timer_init(&handles_->loop, &handles_->interrupt_check);
  const auto look = [](uv_timer_t* timer) {
    if (interrupt_requested) uv_stop(timer->loop);
  };
  uv_timer_start(&handles_->interrupt_check, look, 0, interrupt_check_ms);
}

EventLoop::~EventLoop() {
  uv_close(reinterpret_cast<uv_handle_t*>(&handles_->interrupt_check), nullptr);
  // Closing takes a turn of the loop, and a `stop` that is still pending uses one up.
  while (uv_run(&handles_->loop, UV_RUN_NOWAIT) != 0) {
  }
  uv_loop_close(&handles_->loop);
}

void EventLoop::run() {
  uv_run(&handles_->loop, UV_RUN_DEFAULT);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void EventLoop::stop() { uv_stop(&handles_->loop); }

struct Watch::Handle {
  EventLoop& loop;
  std::function<void(Readiness)> on_ready;
  Readiness wanted{};
  uv_poll_t poll{};

  void start() {
    const int events = (wanted.to_read ? UV_READABLE : 0) | (wanted.to_write ? UV_WRITABLE : 0);
    uv_poll_start(&poll, events, [](uv_poll_t* polled, int status, int ready) {
      static_cast<Handle*>(polled->data)->notify(status, ready);
    });
  }

  void notify(int status, int ready) {
    if (loop.failure_) return;
    // libuv stops watching after an error, though a refused datagram leaves its socket usable.
    if (status < 0) start();
    try {
      on_ready(status < 0 ? wanted
                          : Readiness{(ready & UV_READABLE) != 0, (ready & UV_WRITABLE) != 0});
    } catch (...) {
      // An exception cannot pass through C.
      loop.failure_ = std::current_exception();
      loop.stop();
    }
  }
};

Watch::Watch(EventLoop& loop, int descriptor, std::function<void(Readiness)> on_ready)
    : descriptor_(descriptor), handle_(new Handle{loop, std::move(on_ready)}) {
  const int status = uv_poll_init(&loop.handles_->loop, &handle_->poll, descriptor);
  handle_->poll.data = handle_;
  if (status < 0) {
    delete handle_;
    close(descriptor);
  }
  check(status);
}

Watch::~Watch() {
  uv_close(reinterpret_cast<uv_handle_t*>(&handle_->poll),
           [](uv_handle_t* closed) { delete static_cast<Handle*>(closed->data); });
  close(descriptor_);
}

void Watch::want(Readiness wanted) {
  if (std::exchange(handle_->wanted, wanted) != wanted) handle_->start();
}

}  // namespace laglab
