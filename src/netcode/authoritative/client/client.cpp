#include "netcode/authoritative/client/client.hpp"

#include <fmt/core.h>

#include <utility>

namespace laglab {

namespace {

/// The first gets through heavy loss within a warm-up, for about the bandwidth of play. The second
/// leaves room on the thinnest link.
constexpr Time eager_interval = 50ms;
constexpr Time patient_interval = 250ms;
constexpr Time eager_for = 1s;
/// After this long without a snapshot, the server may have forgotten us, so we ask.
constexpr Time worrying_silence = 400ms;
/// No server has been up for 18 years, and sums of times any larger could overflow.
constexpr Time longest_uptime = never / 4;

}  // namespace

void Client::receive(const Datagram& datagram) {
  if (datagram.bytes.empty() || state_ != State::online) return;
  if (kind_of(datagram.bytes) != MessageKind::handshake) {
    if (player_ && player_->receive(datagram)) last_heard_ = last_played_ = datagram.arrival;
    return;
  }
  Welcome welcome;
  if (open_greeting(datagram.bytes, reader_) == Greeting::welcome &&
      read_message(reader_, welcome) && welcome.nonce == identity_.nonce) {
    take_welcome(welcome, datagram.arrival);
  }
}

void Client::take_welcome(const Welcome& welcome, Time arrival) {
  if (welcome.admission == Admission::kicked) {
    state_ = State::gone;
    return;
  }
  if (welcome.admission == Admission::room_full || !began_ || welcome.hello_sent < *began_ ||
      welcome.hello_sent <= newest_answered_) {
    return;
  }
  // Damaged or forged. To believe in a later hello would shut out the answers to the real ones.
  if (welcome.hello_sent > next_hello_ || welcome.hello_arrived > longest_uptime ||
      welcome.hello_arrived < -longest_uptime) {
    return;
  }
  newest_answered_ = welcome.hello_sent;
  last_heard_ = arrival;
  if (!player_ || welcome.salt != player_->salt()) welcome_ = welcome;
}

Time Client::advance(Time now) {
  const RoomFormat& format = context_.format;
  if (welcome_ && state_ == State::online) join(*std::exchange(welcome_, std::nullopt), now);
  if (state_ != State::online) return never;
  if (player_ && now - last_heard_ > format.settings.timeout + format.snapshot_interval)
    start_over();

  const bool is_worried = now - last_played_ > worrying_silence + 2 * format.snapshot_interval;
  if ((!player_ || is_worried) && now >= next_hello_) send_hello(now);
  return player_ ? player_->advance(now)
                 : now + std::min(eager_interval, format.tick_rate.period());
}

void Client::disconnect() {
  if (state_ != State::online) return;
  start_over();
  state_ = State::offline;
}

void Client::reconnect() {
  if (state_ == State::offline) state_ = State::online;
}

void Client::leave() {
  if (player_ && state_ == State::online) player_->say_goodbye();
  state_ = State::gone;
}

void Client::start_over() {
  player_.reset();
  welcome_.reset();
  began_.reset();
  next_hello_ = {};
  ++attempt_;
}

void Client::send_hello(Time now) {
  if (!began_) began_ = now;
  const Time frame = context_.frame_rate.value_or(context_.format.tick_rate).period();
  const Hello hello{
      .nonce = identity_.nonce,
      .attempt = attempt_,
      .token = token_,
      .seat = static_cast<std::int16_t>(identity_.seat),
      .frame_period = static_cast<std::uint16_t>(std::min<std::int64_t>(frame / 1us, UINT16_MAX)),
      .sent = now};
  context_.sender.send(server_address, write_greeting(writer_, hello));
  next_hello_ = now + (now - *began_ < eager_for ? eager_interval : patient_interval);
}

void Client::join(const Welcome& welcome, Time now) {
  if (welcome.admission != Admission::accepted) {
    give_up(welcome, "protocol_mismatch",
            fmt::format("the server speaks protocol {} and this client {}", welcome.version,
                        protocol_version));
    return;
  }
  if (welcome.format_hash != context_.format.hash) {
    give_up(welcome, "protocol_mismatch",
            "the server's game, slots, rates, input mode or budget differ from this client's");
    return;
  }
  std::shared_ptr<const Game> game = parts_.level_source(welcome.level_seed);
  if (game->level_hash() != welcome.level_hash) {
    give_up(welcome, "level_mismatch",
            fmt::format("from level seed {} the server built level {:016x} and the client {:016x}",
                        welcome.level_seed, welcome.level_hash, game->level_hash()));
    return;
  }
  token_ = welcome.token;
  last_played_ = now;
  context_.observer.joined();
  first_joined_ = std::min(first_joined_, now);
  player_.emplace(context_, parts_, std::move(game), welcome, now, now - first_joined_);
}

void Client::give_up(const Welcome& welcome, std::string name, std::string message) {
  state_ = State::gone;
  const Tick tick = context_.format.tick_rate.tick_at(welcome.hello_arrived);
  context_.observer.diverged({std::move(name), tick, "", std::move(message)});
}

}  // namespace laglab
