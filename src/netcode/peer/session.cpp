#include "netcode/peer/session.hpp"

#include <fmt/core.h>

#include "wire/checksum.hpp"

namespace laglab::peer {

Session::Session(PeerContext context, Script& script)
    : context_(std::move(context)),
      slot_(context_.lobby.slots[context_.self]),
      inputs_(context_),
      game_(context_, inputs_, context_.lobby.settings.max_rollback),
      hands_(context_, script, inputs_),
      departures_(context_, inputs_),
      by_address_(context_.lobby.slots.size()) {
  for (Address address = 0; address < std::ssize(by_address_); ++address) {
    if (context_.lobby.slots[address] == no_slot) {
      feeders_.emplace_back(context_, address);
    } else if (address != context_.self) {
      by_address_[address] = &remotes_.emplace_back(context_, address);
    }
  }
}

void Session::receive(const Datagram& datagram) {
  if (is_halted_ || datagram.bytes.empty() ||
      static_cast<std::size_t>(datagram.from) >= by_address_.size())
    return;
  Remote* remote = by_address_[datagram.from];
  if (remote == nullptr) {
    for (Feeder& feeder : feeders_) {
      if (feeder.address() == datagram.from) feeder.receive(datagram, reader_, game_.ticks());
    }
    return;
  }
  if (kind_of(datagram.bytes) == MessageKind::handshake) {
    take_hello(*remote, datagram);
    return;
  }
  const Channel::Opened opened = remote->channel.open(datagram.bytes, reader_);
  if (opened.outcome != Channel::Outcome::message) return;
  if (!stays(*remote)) {
    // Only once the others have dropped it too, or it could turn them against this peer.
    if (opened.kind == MessageKind::play && inputs_.has_ended(remote->slot))
      notify(*remote, Notice::goodbye, 1);
    return;
  }
  remote->last_heard = datagram.arrival;
  if (opened.kind == MessageKind::play) {
    others_started_ = std::min(others_started_, datagram.arrival);
    if (has_started_) take_play(*remote, datagram.arrival);
  } else if (static_cast<Notice>(reader_.read(1)) == Notice::goodbye) {
    drop(remote->slot);
  } else {
    is_halted_ = true;
  }
}

void Session::take_hello(Remote& remote, const Datagram& datagram) {
  Hello hello;
  if (!unseal(datagram.bytes, context_.lobby.session, reader_)) return;
  reader_.read(message_kind_bits);
  if (!read_message(reader_, hello)) return;
  if (hello.format_hash != context_.format_hash) {
    context_.observer.diverged(
        {"protocol_mismatch", 0, "", "another peer's game or tick rate differs from this one's"});
  } else if (hello.level_hash != context_.game.level_hash()) {
    context_.observer.diverged(
        {"level_mismatch", 0, "",
         fmt::format("from level seed {} this peer built level {:016x} and another {:016x}",
                     context_.lobby.level_seed, context_.game.level_hash(), hello.level_hash)});
  } else if (inputs_.has_ended(remote.slot)) {
    // It was dropped before it had started, and would wait for this peer for ever.
    notify(remote, Notice::goodbye, 1);
  } else {
    remote.last_heard = datagram.arrival;
  }
}

void Session::take_play(Remote& remote, Time arrival) {
  const Tick known = inputs_.count(remote.slot);
  Header header{.first = known};
  if (!read_message(reader_, header) || header.first > known ||
      header.acknowledged > inputs_.count(slot_) ||
      !inputs_.read_run(reader_, remote.slot, header.first)) {
    return;
  }
  if (inputs_.count(remote.slot) > known) remote.last_input = arrival;
  remote.take(header, arrival, frame_ * steps_a_tick + clock_->steps_into_tick(arrival),
              hands_.made_at(), *clock_);
  departures_.read_report(reader_, remote.slot);
}

Time Session::advance(Time now) {
  if (!clock_) clock_.emplace(context_.lobby.tick_rate, now);
  if (!is_halted_ && now >= clock_->due()) {
    if (has_started_ || start(now)) take_turn(now);
    clock_->finish_turn(now, stretch());
  }
  return is_halted_ ? never : clock_->due();
}

/// Each starts when it has heard all the others, and time sync makes up the difference.
bool Session::start(Time now) {
  // One that the others heard may have gone before this peer could.
  has_started_ = now - others_started_ > context_.lobby.timeout ||
                 std::ranges::all_of(remotes_, [&](const Remote& remote) {
                   return remote.last_heard || !stays(remote);
                 });
  for (Remote& remote : remotes_) {
    if (has_started_) {
      remote.last_heard = remote.last_input = now;
      continue;
    }
    begin_message(writer_, MessageKind::handshake);
    write_message(writer_, Hello{context_.format_hash, context_.game.level_hash()});
    context_.sender.send(remote.address, seal(writer_, context_.lobby.session));
  }
  return has_started_;
}

void Session::take_turn(Time now) {
  if (context_.lobby.settings.straggler == Straggler::drop) check_silences(now);
  const std::uint32_t ended = departures_.settle();
  Tick needed = 0;
  for (Remote& remote : remotes_) {
    if ((ended >> remote.slot & 1) != 0) notify(remote, Notice::goodbye, notice_copies);
    if (stays(remote) && !context_.lobby.settings.input_delay)
      needed = std::max(needed, remote.ticks_needed(now));
  }

  game_.repair();
  frame_ = game_.ticks();
  hands_.press(now, game_, needed);
  const bool stalled = !game_.step();
  game_.confirm();
  if (stalled) {
    for (Remote& remote : remotes_) remote.note_wait(now);
  }
  context_.observer.framed({game_.ticks(), stalled, hands_.delay()});
  check_checksums();
  if (is_halted_) return;
  send_play(now);
  feed_spectators(now);
}

void Session::check_silences(Time now) {
  const auto is_silent_for = [&](const Remote& remote, Time span) {
    return stays(remote) && now - *remote.last_heard > span;
  };
  const Time timeout = context_.lobby.timeout;
  if (std::ranges::none_of(remotes_,
                           [&](const Remote& remote) { return is_silent_for(remote, timeout); }))
    return;
  // A peer that hears nobody must drop them all at once. One at a time, it would talk the second
  // into dropping the first.
  for (const Remote& remote : remotes_) {
    if (is_silent_for(remote, timeout / 2)) departures_.declare(remote.slot, true);
  }
}

void Session::check_checksums() {
  for (Remote& remote : remotes_) {
    if (!stays(remote) || !remote.unchecked || remote.unchecked->ticks > game_.confirmed())
      continue;
    const Checksum theirs = *std::exchange(remote.unchecked, std::nullopt);
    if (!game_.contradicts(theirs)) continue;
    context_.observer.desynced(theirs.ticks, remote.address);
    halt(Notice::desync);
    return;
  }
}

void Session::send_play(Time now) {
  std::optional<Checksum> checksum;
  if (const int interval = context_.lobby.settings.checksum_interval;
      interval > 0 && game_.confirmed() >= last_checksum_ + interval) {
    last_checksum_ = game_.confirmed();
    checksum = game_.checksum(last_checksum_);
  }
  for (Remote& remote : remotes_) {
    if (!stays(remote)) continue;
    Header header = remote.header(now, *clock_);
    header.frame = frame_;
    header.acknowledged = inputs_.count(remote.slot);
    header.checksum = checksum;
    if (context_.has_spectators) header.confirmed = game_.confirmed();
    begin_message(writer_, MessageKind::play);
    write_message(writer_, header);
    inputs_.write_run(writer_, slot_, header.first);
    departures_.write_report(writer_, remote.slot);
    remote.channel.send(context_.sender, remote.address, writer_);
  }
}

/// Only ticks that are final for every player: this one may be the next to go, and then the others
/// could end its inputs before what it has confirmed.
void Session::feed_spectators(Time now) {
  if (feeders_.empty()) return;
  Tick agreed = game_.confirmed();
  for (const Remote& remote : remotes_) {
    if (!inputs_.has_ended(remote.slot)) agreed = std::min(agreed, remote.confirmed);
  }
  for (Feeder& feeder : feeders_) feeder.feed(now, agreed, inputs_, game_, writer_);
}

double Session::stretch() const {
  if (!context_.lobby.settings.time_sync) return 0;
  double sum = 0;
  int count = 0;
  for (const Remote& remote : remotes_) {
    if (!stays(remote)) continue;
    sum += remote.stretch(slot_ < remote.slot);
    ++count;
  }
  return count == 0 ? 0 : sum / count;
}

void Session::notify(Remote& remote, Notice notice, int copies) {
  for (; copies > 0; --copies) {
    begin_message(writer_, MessageKind::aside);
    writer_.write(static_cast<std::uint64_t>(notice), 1);
    remote.channel.send(context_.sender, remote.address, writer_);
  }
}

void Session::leave() {
  if (!is_halted_) halt(Notice::goodbye);
}

void Session::halt(Notice notice) {
  for (Remote& remote : remotes_) {
    if (stays(remote)) notify(remote, notice, notice_copies);
  }
  is_halted_ = true;
}

}  // namespace laglab::peer
