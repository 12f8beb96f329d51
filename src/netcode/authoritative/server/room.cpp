#include "netcode/authoritative/server/room.hpp"

namespace laglab {

Room::Room(RoomContext context)
    : context_(std::move(context)),
      format_(context_.format),
      match_(context_),
      bots_(context_, match_),
      door_(context_, [this](const Session& session) { vacate(session); }),
      broadcaster_(context_) {}

void Room::receive(const Datagram& datagram) {
  std::optional<Refusal> refusal;
  if (datagram.bytes.empty()) {
    refusal = Refusal::unreadable;
  } else if (datagram.bytes.size() > largest_client_message && format_.settings.safeguards) {
    refusal = Refusal::oversize;
  } else if (kind_of(datagram.bytes) == MessageKind::handshake) {
    refusal = take_greeting(datagram);
  } else {
    refusal = take_message(datagram);
  }
  if (refusal) context_.observer.refused(datagram.from, *refusal);
}

std::optional<Refusal> Room::take_greeting(const Datagram& datagram) {
  const std::optional<Greeting> greeting = open_greeting(datagram.bytes, reader_);
  if (Order order; greeting == Greeting::order && read_message(reader_, order)) return obey(order);
  Hello hello;
  if (greeting != Greeting::hello || datagram.bytes.size() < hello_bytes ||
      !read_message(reader_, hello)) {
    return Refusal::unreadable;
  }
  door_.answer(hello, datagram);
  return std::nullopt;
}

std::optional<Refusal> Room::obey(const Order& order) {
  if (order.key == Secret{} || !is_same_secret(order.key, context_.owner_key))
    return Refusal::order;
  if (order.serial <= last_order_) return std::nullopt;
  last_order_ = order.serial;
  if (order.kind == Order::Kind::kick) door_.kick(order.target);
  if (order.kind == Order::Kind::restart_round) match_.restart_round();
  return std::nullopt;
}

std::optional<Refusal> Room::take_message(const Datagram& datagram) {
  Session* session = door_.session_at(datagram.from);
  if (session == nullptr || !session->connection) return Refusal::unreadable;
  Connection& connection = *session->connection;
  const Channel::Opened opened = connection.channel.open(datagram.bytes, reader_);
  if (opened.outcome == Channel::Outcome::incomplete) return std::nullopt;
  if (opened.outcome == Channel::Outcome::oversize) return Refusal::oversize;
  if (opened.outcome == Channel::Outcome::unreadable) return Refusal::unreadable;
  // Only after the checksum, so that forging a client's address cannot use up its allowance.
  if (format_.settings.safeguards && !connection.messages.allows(datagram.arrival)) {
    return Refusal::rate;
  }
  if (opened.kind == MessageKind::aside) {
    door_.release(*session);
    return std::nullopt;
  }

  InputHeader header{.newest = format_.tick_rate.tick_at(datagram.arrival)};
  if (opened.kind != MessageKind::play || !read_message(reader_, header))
    return Refusal::unreadable;
  session->last_heard = datagram.arrival;
  session->has_played = connection.is_confirmed = true;
  connection.acknowledge(header, datagram.arrival);
  if (!session->inputs.read(reader_, header, datagram.arrival, match_.tick())) {
    return Refusal::unreadable;
  }
  return std::nullopt;
}

void Room::vacate(const Session& session) {
  if (!session.has_body) return;
  match_.remove_body(session.slot);
  bots_.fill(session.slot);
}

Time Room::advance(Time now) {
  while (format_.tick_rate.time_of(match_.tick()) <= now) run_tick();
  // After a stall only the newest state is worth sending.
  if (match_.tick() > next_snapshot_) {
    door_.check_timeouts(now);
    broadcast(match_.tick() - 1);
  }
  return format_.tick_rate.time_of(match_.tick());
}

void Room::run_tick() {
  const Tick tick = match_.tick();
  for (const auto& session : door_.sessions()) {
    if (session && session->inputs.has_begun(tick)) run_commands(*session);
  }
  bots_.play();
  match_.end_tick();
  for (const auto& session : door_.sessions()) {
    if (session) report_command(*session);
  }
  context_.observer.tick_ran(tick, match_.world());
}

void Room::run_commands(Session& session) {
  // The body appears with its first input, so it never moves in a way that its client cannot know.
  if (!session.has_body && session.slot != no_slot) {
    bots_.evict(session.slot);
    match_.add_body(session.slot);
    session.has_body = true;
  }
  while (session.inputs.is_ready(match_.tick())) {
    report_command(session);
    const Command command = session.inputs.take();
    // A spectator's inputs only measure its round trip.
    if (!session.has_body) continue;
    if (!command.input.empty() && match_.move(session.slot, command.input) && session.connection) {
      Connection& connection = *session.connection;
      match_.fire(session.slot, command.input,
                  {command.number, *command.sight, connection.honest_age(),
                   connection.drawn_in(*command.sight)});
    }
    session.unreported = command;
  }
}

void Room::report_command(Session& session) {
  if (!session.unreported) return;
  const Command& command = *session.unreported;
  context_.observer.input_ran(session.address, {command.number, command.received,
                                                match_.world().row(session.slot), command.input});
  session.unreported.reset();
}

void Room::broadcast(Tick tick) {
  next_snapshot_ = format_.snapshots.next_after(tick);
  broadcaster_.capture(tick, match_.world(), match_.news());
  bots_.look(broadcaster_.scene());
  for (const auto& session : door_.sessions()) {
    if (session && session->connection && session->connection->is_confirmed &&
        (session->slot == no_slot ? session->inputs.has_begun(tick) : session->has_body)) {
      broadcaster_.tell(*session);
    }
  }
  match_.clear_news();
}

}  // namespace laglab
