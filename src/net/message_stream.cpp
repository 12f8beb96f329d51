#include "net/message_stream.hpp"

#include <algorithm>

namespace laglab {

void MessageStream::configure(Route& route, Time now, const LinkSettings& settings) {
  sender_.advance(route, now);
  note_progress();
  sender_.configure(settings);
}

void MessageStream::send(Route& route, Time now, std::int64_t sequence, Bytes bytes) {
  if (2 * read_ >= bytes_.size()) forget_read();
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  const std::int64_t framed = framed_size(bytes.size());
  written_ += framed;
  messages_.push_back({sequence, now, bytes.size(), written_});
  sender_.write(route, now, framed);
  note_progress();
}

std::optional<Delivery> MessageStream::receive(Route& route, Time now) {
  if (const Time action = sender_.next_action(); action <= now && action < never) {
    sender_.advance(route, now);
    note_progress();
  }
  if (timed_ == 0 || messages_.front().arrival > now) return std::nullopt;
  const Message message = messages_.front();
  messages_.pop_front();
  --timed_;
  const Bytes bytes = Bytes(bytes_).subspan(read_, message.size);
  read_ += message.size;
  return Delivery{.sequence = message.sequence,
                  .sent = message.sent,
                  .arrival = message.arrival,
                  .bytes = bytes};
}

Time MessageStream::next_change() const {
  return std::min(timed_ > 0 ? messages_.front().arrival : never, sender_.next_action());
}

void MessageStream::trim() {
  forget_read();
  bytes_.shrink_to_fit();
}

void MessageStream::forget_read() {
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(read_));
  read_ = 0;
}

std::int64_t MessageStream::framed_size(std::size_t size) const {
  const auto payload = static_cast<std::int64_t>(size);
  // An empty chunk still needs a place in the stream, as the end of a real one has.
  if (transport_ == Transport::tcp) return std::max<std::int64_t>(payload, 1);
  // RFC 6455: the length field grows with the payload, and a client adds a mask.
  const int header = size <= 125 ? 2 : size <= 65'535 ? 4 : 10;
  return payload + header + (direction_ == Direction::up ? 4 : 0);
}

void MessageStream::note_progress() {
  while (sender_.has_progress()) {
    const TcpSender::Progress progress = sender_.take_progress();
    for (; timed_ < messages_.size() && messages_[timed_].end <= progress.end; ++timed_) {
      messages_[timed_].arrival = progress.arrival;
    }
  }
}

}  // namespace laglab
