// Messages over TCP: each arrives once, whole and in order, however long that takes.
#pragma once

#include <cstdint>
#include <vector>

#include "core/fifo.hpp"
#include "net/flight_queue.hpp"
#include "net/tcp_sender.hpp"

namespace laglab {

class MessageStream {
 public:
  /// Linux's largest send buffer by default.
  static constexpr std::size_t most_bytes = 4 << 20;

  explicit MessageStream(const LinkSettings& settings)
      : transport_(settings.transport), direction_(settings.direction) {}

  /// Call it before `route` changes, so that what was due by `now` meets the old conditions.
  void configure(Route& route, Time now, const LinkSettings& settings);

  bool has_room(std::size_t size) const { return bytes_.size() - read_ + size <= most_bytes; }
  void send(Route& route, Time now, std::int64_t sequence, Bytes bytes);
  std::optional<Delivery> receive(Route& route, Time now);

  /// The next arrival, or a resend if that comes first.
  Time next_change() const;
  /// Messages that have not been received.
  std::size_t size() const { return messages_.size(); }
  WireUse take_wire_use() { return sender_.take_wire_use(); }
  void trim();

 private:
  struct Message {
    std::int64_t sequence = 0;
    Time sent{};
    std::size_t size = 0;
    /// Its end's offset in the stream, frame headers included.
    std::int64_t end = 0;
    Time arrival = never;
  };

  std::int64_t framed_size(std::size_t size) const;
  void note_progress();
  void forget_read();

  Transport transport_;
  Direction direction_;
  TcpSender sender_;
  std::int64_t written_ = 0;
  Fifo<Message> messages_;
  /// How many of `messages_` have their arrival.
  std::size_t timed_ = 0;
  /// Their payloads, end to end, from `read_` on.
  std::vector<std::uint8_t> bytes_;
  std::size_t read_ = 0;
};

}  // namespace laglab
