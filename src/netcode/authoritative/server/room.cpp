#include "netcode/authoritative/server/room.hpp"

#include "wire/checksum.hpp"

namespace laglab {

Room::Room(RoomContext context)
    : context_(std::move(context)),
      format_(context_.format),
      world_(format_.schema),
      sessions_(format_.schema.slots()),
      view_codec_(format_) {
  context_.game.start_round(world_);
}

Room::Session* Room::session_at(Address address) const {
  return static_cast<std::size_t>(address) < by_address_.size() ? by_address_[address] : nullptr;
}

void Room::receive(const Datagram& datagram) {
  if (datagram.bytes.empty()) return;
  if (kind_of(datagram.bytes) == MessageKind::handshake) {
    answer_hello(datagram);
  } else if (Session* session = session_at(datagram.from)) {
    take_inputs(*session, datagram);
  }
}

Room::Session* Room::admit(Address address, const Hello& hello) {
  if (Session* known = session_at(address)) return known->nonce == hello.nonce ? known : nullptr;
  auto place = hello.seat < sessions_.size() && !sessions_[hello.seat]
                   ? sessions_.begin() + hello.seat
                   : std::find(sessions_.begin(), sessions_.end(), nullptr);
  if (place == sessions_.end()) return nullptr;
  *place = std::make_unique<Session>(Session{address, static_cast<Slot>(place - sessions_.begin()),
                                             hello.nonce, context_.secret(), InputQueue(format_),
                                             SnapshotWriter(format_)});
  by_address_.resize(std::max<std::size_t>(by_address_.size(), address + 1));
  return by_address_[address] = place->get();
}

void Room::answer_hello(const Datagram& datagram) {
  if (datagram.bytes.size() < hello_bytes || !unseal(datagram.bytes, handshake_salt, reader_))
    return;
  reader_.read(message_kind_bits);
  Hello hello;
  if (!read_message(reader_, hello)) return;

  Welcome welcome{.nonce = hello.nonce,
                  .level_seed = context_.level_seed,
                  .level_hash = context_.game.level_hash(),
                  .format_hash = format_.hash,
                  .hello_sent = hello.sent,
                  .hello_arrived = datagram.arrival};
  if (hello.version != protocol_version) {
    welcome.admission = Admission::other_version;
  } else if (const Session* session = admit(datagram.from, hello)) {
    welcome.slot = static_cast<std::uint16_t>(session->slot);
    welcome.salt = session->salt;
  } else {
    welcome.admission = Admission::room_full;
  }
  begin_message(writer_, MessageKind::handshake);
  write_message(writer_, welcome);
  context_.sender.send(datagram.from, seal(writer_, handshake_salt));
}

void Room::take_inputs(Session& session, const Datagram& datagram) {
  if (!unseal(datagram.bytes, session.salt, reader_)) return;
  reader_.read(message_kind_bits);
  InputHeader header{.newest = next_tick_};
  if (!read_message(reader_, header)) return;
  if (header.snapshot_age) {
    session.snapshots.acknowledge(format_.snapshots.beat_at(header.newest) - *header.snapshot_age);
  }
  session.inputs.read(reader_, header, datagram.arrival, next_tick_);
}

Time Room::advance(Time now) {
  while (format_.tick_rate.time_of(next_tick_) <= now) run_tick();
  // After a stall only the newest state is worth sending.
  if (next_tick_ > next_snapshot_) send_snapshots(next_tick_ - 1);
  return format_.tick_rate.time_of(next_tick_);
}

void Room::run_tick() {
  for (const auto& session : sessions_) {
    if (session && session->inputs.has_begun(next_tick_)) run_commands(*session);
  }
  context_.game.step_world(world_, next_tick_);
  for (const auto& session : sessions_) {
    if (session) report_command(*session);
  }
  context_.observer.tick_ran(next_tick_++, world_);
}

void Room::run_commands(Session& session) {
  // The body appears with its first input, so it never moves in a way that its client cannot know.
  if (!world_.exists(session.slot)) context_.game.add_player(world_, session.slot);
  const Row body = world_.row(session.slot);
  while (const std::optional<Command> command = session.inputs.take(next_tick_)) {
    report_command(session);
    if (!command->input.empty() && format_.schema.body().is_alive(body)) {
      context_.game.step_player(body, command->input);
    }
    session.unreported = command;
  }
}

void Room::report_command(Session& session) {
  if (!session.unreported) return;
  context_.observer.input_ran(
      session.address,
      {session.unreported->number, session.unreported->received, world_.row(session.slot)});
  session.unreported.reset();
}

void Room::send_snapshots(Tick tick) {
  next_snapshot_ = format_.snapshots.next_after(tick);
  everything_.start(format_);
  for (EntityId id = 0; id < world_.size(); ++id) {
    if (world_.exists(id)) format_.seen(id).project(world_.row(id), everything_.add(format_, id));
  }
  for (const auto& session : sessions_) {
    if (session && world_.exists(session->slot)) send_snapshot(*session, tick);
  }
}

void Room::send_snapshot(Session& session, Tick tick) {
  View& view = session.snapshots.prepare(tick);
  format_.own.project(world_.row(session.slot), view.start(format_));
  for (View::Cursor entity(format_, everything_); !entity.done(); entity.next()) {
    if (entity.id() != session.slot) copy_row(entity.row(), view.add(format_, entity.id()));
  }

  SnapshotHeader header{.tick = tick, .acked = session.inputs.acked()};
  session.inputs.give_receipts(header);
  begin_message(writer_, MessageKind::play);
  session.snapshots.write(writer_, view_codec_, header, session.inputs.last_missed());
  context_.observer.snapshot_sent(session.address, tick, view.hash());
  context_.sender.send(session.address, seal(writer_, session.salt));
}

}  // namespace laglab
