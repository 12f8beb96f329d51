#include "netcode/authoritative/client/client.hpp"

#include <fmt/core.h>

#include "wire/checksum.hpp"

namespace laglab {

namespace {

/// Gets through heavy loss within a warm-up, for about the bandwidth of play.
constexpr Time hello_interval = 50ms;

}  // namespace

void Client::receive(const Datagram& datagram) {
  if (datagram.bytes.empty()) return;
  if (kind_of(datagram.bytes) == MessageKind::play) {
    if (player_) player_->receive(datagram);
    return;
  }
  if (welcome_ || !unseal(datagram.bytes, handshake_salt, reader_)) return;
  reader_.read(message_kind_bits);
  Welcome welcome;
  if (read_message(reader_, welcome) && welcome.nonce == identity_.nonce &&
      welcome.admission != Admission::room_full) {
    welcome_ = welcome;
  }
}

Time Client::advance(Time now) {
  if (welcome_ && !player_ && !gave_up_) join(now);
  if (gave_up_) return never;
  if (player_) return player_->advance(now);
  if (now >= next_hello_) send_hello(now);
  return now + std::min(hello_interval, context_.format.tick_rate.period());
}

void Client::send_hello(Time now) {
  begin_message(writer_, MessageKind::handshake);
  write_message(writer_, Hello{.nonce = identity_.nonce,
                               .seat = static_cast<std::uint16_t>(identity_.seat),
                               .sent = now});
  while (writer_.bytes().size() < hello_bytes - checksum_bytes) writer_.write(0, 8);
  context_.sender.send(server_address, seal(writer_, handshake_salt));
  next_hello_ = now + hello_interval;
}

void Client::join(Time now) {
  if (welcome_->admission != Admission::accepted) {
    give_up("protocol_mismatch", fmt::format("the server speaks protocol {} and this client {}",
                                             welcome_->version, protocol_version));
    return;
  }
  if (welcome_->format_hash != context_.format.hash) {
    give_up("protocol_mismatch",
            "the server's game, rates or input mode differ from this client's");
    return;
  }
  std::shared_ptr<const Game> game = parts_.level_source(welcome_->level_seed);
  if (game->level_hash() != welcome_->level_hash) {
    give_up("level_mismatch",
            fmt::format("from level seed {} the server built level {:016x} and the client {:016x}",
                        welcome_->level_seed, welcome_->level_hash, game->level_hash()));
    return;
  }
  player_.emplace(context_, parts_, std::move(game), *welcome_, now);
}

void Client::give_up(std::string name, std::string message) {
  gave_up_ = true;
  const Tick tick = context_.format.tick_rate.tick_at(welcome_->hello_arrived);
  context_.observer.diverged({std::move(name), tick, "", std::move(message)});
}

}  // namespace laglab
