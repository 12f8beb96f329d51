// A proxied TCP connection: two byte streams, each with back-pressure and an end of its own.
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <cerrno>
#include <vector>

#include "live/proxy/flow.hpp"
#include "live/socket.hpp"

namespace laglab {

namespace {

/// Ethernet's segment, with timestamps. In larger pieces a slow link would deliver in lumps.
constexpr std::size_t segment_bytes = 1500 - tcp_header_bytes;
/// Read or written in one turn: enough to spread its cost, too little to hold up other flows.
constexpr int batch_segments = 16;
constexpr std::size_t batch_bytes = batch_segments * segment_bytes;

/// From one socket through a lane to the other. An empty chunk carries the stream's end.
class Pipe {
 public:
  Pipe(Lane& lane, const Watch& source, const Watch& sink)
      : lane_(lane), source_(source), sink_(sink) {}

  /// An empty lane may always read, since nothing else would wake it.
  bool wants_to_read() const {
    return !source_ended_ && !is_done_ &&
           (lane_.is_empty() ||
            (lane_.may_queue(segment_bytes) && lane_.link_has_room(segment_bytes)));
  }
  bool is_blocked() const { return is_blocked_; }
  bool is_done() const { return is_done_; }
  /// The source was reset, and all that it sent before has been passed on.
  bool is_reset() const { return is_done_ && source_failed_; }
  Time next_due() const { return is_blocked_ || is_done_ ? never : lane_.next_due(); }

  void read(Time now) {
    std::array<std::uint8_t, segment_bytes> buffer;
    for (int count = 0; count < batch_segments && wants_to_read(); ++count) {
      const ssize_t size = recv(source_.descriptor(), buffer.data(), segment_bytes, 0);
      if (size < 0 && errno == EAGAIN) return;
      source_failed_ = size < 0;
      source_ended_ = size <= 0;
      lane_.send(now, Bytes(buffer).first(source_ended_ ? 0 : size));
      if (size < static_cast<ssize_t>(segment_bytes)) return;
    }
  }

  void block() { is_blocked_ = true; }
  void unblock(Time now) {
    is_blocked_ = false;
    unblocked_ = now;
  }

  void deliver(Time now) {
    while (!is_blocked_ && !is_done_) {
      gather(now);
      if (!outbox_.empty()) {
        write();
        continue;
      }
      if (!end_arrived_) return;
      if (!source_failed_) shutdown(sink_.descriptor(), SHUT_WR);
      is_done_ = true;
    }
  }

 private:
  void gather(Time now) {
    while (outbox_.size() < batch_bytes) {
      const std::optional<Delivery> delivery = lane_.take(now, unblocked_);
      if (!delivery) return;
      outbox_.insert(outbox_.end(), delivery->bytes.begin(), delivery->bytes.end());
      end_arrived_ = delivery->bytes.empty();
    }
  }

  void write() {
    const ssize_t size = send(sink_.descriptor(), outbox_.data(), outbox_.size(), MSG_NOSIGNAL);
    if (size >= 0) {
      outbox_.erase(outbox_.begin(), outbox_.begin() + size);
    } else {
      (errno == EAGAIN ? is_blocked_ : is_done_) = true;
    }
  }

  Lane& lane_;
  const Watch& source_;
  const Watch& sink_;
  /// Delivered by the link, and not yet taken by the sink.
  std::vector<std::uint8_t> outbox_;
  Time unblocked_{};
  bool source_ended_ = false;
  bool source_failed_ = false;
  bool end_arrived_ = false;
  bool is_blocked_ = false;
  bool is_done_ = false;
};

/// Closing it will then send a reset.
void abort_on_close(const Watch& socket) {
  const linger at_once{.l_onoff = 1, .l_linger = 0};
  setsockopt(socket.descriptor(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

class TcpFlow : public Flow {
 public:
  TcpFlow(const FlowSetup& setup, int descriptor)
      : Flow(setup),
        client_(loop, descriptor,
                [this](Readiness ready) { on_ready(ready, to_server_, to_client_); }),
        server_(loop, open_connected(SOCK_STREAM, setup.server),
                [this](Readiness ready) { on_server_ready(ready); }) {
    // Nagle's algorithm would add delays that nobody asked for.
    for (const Watch* socket : {&client_, &server_}) {
      set_socket_option(socket->descriptor(), IPPROTO_TCP, TCP_NODELAY, 1);
    }
    to_server_.block();
  }

  void deliver(Time now) override {
    to_server_.deliver(now);
    to_client_.deliver(now);
    client_.want({to_server_.wants_to_read(), to_client_.is_blocked()});
    server_.want({is_connected_ && to_client_.wants_to_read(), to_server_.is_blocked()});
  }

  Time next_due() const override { return std::min(to_server_.next_due(), to_client_.next_due()); }

  bool is_over() const override {
    return is_aborted() || (to_server_.is_done() && to_client_.is_done());
  }

  void finish() override {
    Flow::finish();
    // A stream that was cut short must not look whole.
    if (is_over() && !is_aborted()) return;
    abort_on_close(client_);
    abort_on_close(server_);
  }

 private:
  bool is_aborted() const { return is_refused_ || to_server_.is_reset() || to_client_.is_reset(); }

  void on_server_ready(Readiness ready) {
    if (!is_connected_) {
      int error = 0;
      socklen_t size = sizeof error;
      getsockopt(server_.descriptor(), SOL_SOCKET, SO_ERROR, &error, &size);
      // A server may accept, write and reset before we look; reading then finds what it wrote.
      is_refused_ = error != 0 && error != ECONNRESET && error != EPIPE;
      is_connected_ = !is_refused_;
    }
    if (is_connected_) return on_ready(ready, to_client_, to_server_);
    count_refusal();
    host.serve(*this);
  }

  void on_ready(Readiness ready, Pipe& from_it, Pipe& to_it) {
    const Time now = loop.now();
    host.catch_up(now);
    if (ready.to_write) to_it.unblock(now);
    if (ready.to_read) from_it.read(now);
    host.serve(*this);
  }

  Watch client_;
  Watch server_;
  Pipe to_server_{up, client_, server_};
  Pipe to_client_{down, server_, client_};
  bool is_connected_ = false;
  bool is_refused_ = false;
};

}  // namespace

std::unique_ptr<Flow> make_tcp_flow(const FlowSetup& setup, int descriptor) {
  return std::make_unique<TcpFlow>(setup, descriptor);
}

}  // namespace laglab
