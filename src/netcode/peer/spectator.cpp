#include "netcode/peer/spectator.hpp"

namespace laglab::peer {

namespace {

/// With no news for this long, a spectator asks the next player, and a player stops feeding.
constexpr Time patience = 500ms;
/// A backlog of up to this rides out jitter. A longer one is played faster, by up to the second.
constexpr Time longest_backlog = 250ms;
constexpr int most_ticks_a_frame = 8;

/// A feed stays within one datagram, unless that would not cover a long round trip. A larger one
/// goes that much less often, or catching up would fill a slow link's queue for good.
constexpr std::size_t usual_feed_bytes = 1000;
constexpr Time long_round_trip = 1s;

}  // namespace

void Feeder::receive(const Datagram& datagram, BitReader& reader, Tick near) {
  Request request{near};
  const Channel::Opened opened = channel_.open(datagram.bytes, reader);
  if (opened.outcome != Channel::Outcome::message || !read_message(reader, request)) return;
  asked_ = datagram.arrival;
  first_ = std::max(first_, request.first);
}

void Feeder::feed(Time now, Tick agreed, const InputTable& inputs, const RewindingWorld& game,
                  BitWriter& writer) {
  if (turns_to_skip_ > 0) {
    --turns_to_skip_;
    return;
  }
  if (now - asked_ > patience || first_ >= agreed || !game.keeps(first_)) return;
  begin_message(writer, MessageKind::play);
  write_message(writer, Feed{first_, game.history(first_)});
  const Tick needed_end = first_ + context_.lobby.tick_rate.ticks_covering(long_round_trip);
  Tick end = first_;
  for (; end < agreed; ++end) {
    const std::size_t bytes = writer.bytes().size();
    if (bytes >= (end < needed_end ? most_run_bytes : usual_feed_bytes)) break;
    turns_to_skip_ = bytes / usual_feed_bytes;
    writer.write_flag(true);
    for (Slot slot = 0; slot < inputs.slots(); ++slot) {
      context_.frame_codec.write_delta(writer, inputs.frame(slot, end),
                                       inputs.frame(slot, end - 1));
    }
  }
  writer.write_flag(false);
  const bool checks = context_.lobby.settings.checksum_interval > 0;
  writer.write_flag(checks);
  if (checks) write_message(writer, game.checksum(end), first_);
  channel_.send(context_.sender, address_, writer);
}

Spectator::Spectator(PeerContext context)
    : context_(std::move(context)),
      inputs_(context_),
      game_(context_, inputs_, 0),
      channels_(context_.lobby.slots.size(), context_.make_channel()),
      history_(kept_peer_ticks),
      row_(inputs_.row(0).size()) {}

void Spectator::receive(const Datagram& datagram) {
  if (datagram.bytes.empty() || static_cast<std::size_t>(datagram.from) >= channels_.size()) return;
  const Channel::Opened opened = channels_[datagram.from].open(datagram.bytes, reader_);
  if (opened.outcome == Channel::Outcome::message && opened.kind == MessageKind::play)
    take_feed(datagram);
}

void Spectator::take_feed(const Datagram& datagram) {
  const auto count = [&] { return inputs_.count(0); };
  Feed feed{count()};
  if (!read_message(reader_, feed) || feed.first < 0 || feed.first > count() ||
      feed.first <= count() - kept_peer_ticks || feed.history != history_[feed.first]) {
    return;
  }
  const std::size_t width = frame_width(context_.game.schema());
  for (Tick tick = feed.first; reader_.read_flag(); ++tick) {
    for (Slot slot = 0; slot < inputs_.slots(); ++slot) {
      context_.frame_codec.read_delta(reader_, Row(row_).subspan(slot * width, width),
                                      inputs_.frame(slot, tick - 1));
    }
    if (!reader_.ok() || (tick < count() && !same_row(row_, inputs_.row(tick)))) return;
    if (tick < count()) continue;
    for (Slot slot = 0; slot < inputs_.slots(); ++slot)
      inputs_.add(slot, ConstRow(row_).subspan(slot * width, width));
    if (count() == tick) return;
    history_[tick + 1] = static_cast<std::uint32_t>(hash_words(row_, history_[tick]));
    source_ = datagram.from;
    last_news_ = datagram.arrival;
  }
  Checksum checksum;
  if (reader_.read_flag() && read_message(reader_, checksum, feed.first) && !unchecked_)
    unchecked_ = checksum;
}

void Spectator::ask(Time now) {
  const std::vector<Slot>& slots = context_.lobby.slots;
  if (now - last_news_ > patience) {
    do {
      source_ = (source_ + 1) % static_cast<Address>(slots.size());
    } while (slots[source_] == no_slot);
    last_news_ = now;
  }
  begin_message(writer_, MessageKind::play);
  write_message(writer_, Request{inputs_.count(0)});
  channels_[source_].send(context_.sender, source_, writer_);
}

Time Spectator::advance(Time now) {
  if (is_halted_) return never;
  const Rate rate = context_.lobby.tick_rate;
  const Tick behind = inputs_.complete() - game_.ticks() - rate.tick_at(longest_backlog);
  const Tick before = game_.ticks();
  for (Tick left = std::clamp<Tick>(behind, 1, most_ticks_a_frame); left > 0; --left) game_.step();
  game_.confirm();
  if (game_.ticks() > 0) context_.observer.framed({game_.ticks(), game_.ticks() == before});

  if (unchecked_ && unchecked_->ticks <= game_.confirmed()) {
    is_halted_ = game_.contradicts(*unchecked_);
    if (is_halted_) context_.observer.desynced(unchecked_->ticks, source_);
    unchecked_.reset();
  }
  ask(now);
  if (!origin_) origin_ = now;
  return *origin_ + rate.time_of(rate.tick_at(now - *origin_) + 1);
}

}  // namespace laglab::peer
