#include "netcode/authoritative/server/door.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// As many as the largest room holds.
constexpr std::size_t most_banned = 4096;

}  // namespace

Door::Door(const RoomContext& context, std::function<void(const Session&)> on_leaving)
    : context_(context),
      format_(context.format),
      on_leaving_(std::move(on_leaving)),
      sessions_(format_.schema.slots() + context.spectators) {}

void Door::answer(const Hello& hello, const Datagram& datagram) {
  callers_.resize(std::max<std::size_t>(callers_.size(), datagram.from + 1));
  if (format_.settings.safeguards && !callers_[datagram.from].hellos.allows(datagram.arrival)) {
    context_.observer.refused(datagram.from, Refusal::rate);
    return;
  }
  const std::optional<Admission> admission = admit(hello, datagram);
  if (!admission) return;
  if (admission == Admission::room_full) context_.observer.had_no_room(datagram.from);
  Welcome welcome{.nonce = hello.nonce,
                  .admission = *admission,
                  .level_seed = context_.level_seed,
                  .level_hash = context_.game.level_hash(),
                  .format_hash = format_.hash,
                  .hello_sent = hello.sent,
                  .hello_arrived = datagram.arrival};
  if (admission == Admission::accepted) {
    const Session& session = *session_at(datagram.from);
    welcome.slot = static_cast<std::int16_t>(session.slot);
    welcome.token = session.token;
    welcome.salt = session.connection->channel.salt();
  }
  context_.sender.send(datagram.from, write_greeting(writer_, welcome));
}

std::optional<Admission> Door::admit(const Hello& hello, const Datagram& datagram) {
  if (hello.version != protocol_version) return Admission::other_version;
  if (is_banned(hello.nonce)) return Admission::kicked;

  Session* session = holder_of(hello.token, datagram.from);
  if (session == nullptr) {
    // A token from before a restart is as good as none: its holder joins like anybody else.
    if (hello.token != Secret{}) context_.observer.refused(datagram.from, Refusal::token);
    Session* here = session_at(datagram.from);
    if (here != nullptr && here->nonce == hello.nonce && !here->has_played) {
      session = here;
    } else if (here != nullptr && (here->connection || here->nonce == hello.nonce)) {
      return std::nullopt;
    } else {
      session = open_session(hello);
      if (session == nullptr) return Admission::room_full;
    }
  }
  if (hello.attempt < session->attempt) return std::nullopt;
  if (!session->connection || hello.attempt > session->attempt ||
      session->address != datagram.from) {
    session->inputs.let_go();
    session->connection = std::make_unique<Connection>(format_, context_.secret(), hello);
    session->attempt = hello.attempt;
    bind(*session, datagram.from);
  }
  session->last_heard = datagram.arrival;
  return Admission::accepted;
}

bool Door::is_banned(std::uint64_t nonce) const {
  for (std::size_t index = 0; index < banned_nonces_.size(); ++index) {
    if (banned_nonces_[index] == nonce) return true;
  }
  return false;
}

Session* Door::holder_of(const Secret& token, Address address) const {
  if (token == Secret{}) return nullptr;
  Session* here = session_at(address);
  if (here != nullptr && is_same_secret(here->token, token)) return here;
  const auto found = std::ranges::find_if(sessions_, [&](const auto& session) {
    return session && is_same_secret(session->token, token);
  });
  return found == sessions_.end() ? nullptr : found->get();
}

Session* Door::open_session(const Hello& hello) {
  const bool plays = hello.seat != no_slot;
  const auto stands = sessions_.begin() + format_.schema.slots();
  const auto end = plays ? stands : sessions_.end();
  const bool seat_is_free =
      hello.seat >= 0 && hello.seat < format_.schema.slots() && !sessions_[hello.seat];
  const auto place = seat_is_free ? sessions_.begin() + hello.seat
                                  : std::find(plays ? sessions_.begin() : stands, end, nullptr);
  if (place == end) return nullptr;
  const Slot slot = plays ? static_cast<Slot>(place - sessions_.begin()) : no_slot;
  const Secret token{context_.secret(), context_.secret()};
  *place =
      std::make_unique<Session>(Session{no_address, slot, hello.nonce, token, InputQueue(format_)});
  return place->get();
}

void Door::bind(Session& session, Address address) {
  if (session.address == address) return;
  if (session.address != no_address) callers_[session.address].session = nullptr;
  if (Session* displaced = session_at(address)) {
    displaced->address = no_address;
    displaced->connection.reset();
  }
  session.address = address;
  callers_[address].session = &session;
  context_.observer.seated(address, session.slot);
}

void Door::kick(Address address) {
  Session* session = session_at(address);
  if (session == nullptr) return;
  if (banned_nonces_.size() == most_banned) banned_nonces_.pop_front();
  banned_nonces_.push_back(session->nonce);
  // If this is lost, the client hears it when it asks why the snapshots have stopped.
  const Welcome notice{.nonce = session->nonce, .admission = Admission::kicked};
  context_.sender.send(address, write_greeting(writer_, notice));
  release(*session);
}

void Door::release(Session& session) {
  on_leaving_(session);
  if (session.address != no_address) {
    callers_[session.address].session = nullptr;
    context_.observer.unseated(session.address);
  }
  std::ranges::find(sessions_, &session, &std::unique_ptr<Session>::get)->reset();
}

void Door::check_timeouts(Time now) {
  const NetcodeSettings& settings = format_.settings;
  for (const auto& session : sessions_) {
    if (!session) continue;
    const Time silence = now - session->last_heard - settings.input_rate.period();
    if (silence <= settings.timeout) continue;
    if (session->connection && session->has_played) {
      session->connection.reset();
      session->inputs.let_go();
      context_.observer.timed_out(session->address);
    }
    if (!session->has_played || silence > settings.timeout + settings.keep_slot) release(*session);
  }
}

}  // namespace laglab
