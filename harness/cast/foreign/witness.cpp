#include "cast/foreign/witness.hpp"

#include <fmt/core.h>

#include "cast/foreign/guest.hpp"

namespace laglab::foreign {

namespace {

std::int64_t whole(double value) { return static_cast<std::int64_t>(value); }

}  // namespace

Witness::Witness(const Production& production)
    : scenario_(production.props.scenario),
      run_(production.run),
      meter_(production.meter),
      setup_(meter_setup(production.props)),
      players_(scenario_.clients.size()),
      checksums_(setup_.span),
      unknown_input_(setup_.schema.input.size()),
      no_bodies_(setup_.schema),
      world_(setup_.schema) {
  for (int index = 0; index < std::ssize(players_); ++index)
    paces_.emplace_back(meter_.client(index).subject, paces_);
}

ConstRow Witness::body_of(const double* pose) {
  const double unit = setup_.schema.body().fields()[0].scale;
  for (int axis = 0; axis < 3; ++axis)
    body_[axis] = static_cast<Word>(round_to_whole(pose[axis] / unit));
  body_[3] = static_cast<Word>(2 * whole(pose[3]) + 1);
  return body_;
}

void Witness::report(const Speaker& speaker, int kind, std::span<const double> values) {
  const ReportValues v = checked_report(kind, values, static_cast<int>(players_.size()));
  const bool is_server = speaker.address == LAGLAB_SERVER;
  const auto require = [&](bool is_allowed, const char* who) {
    if (is_allowed) return;
    throw Misbehaviour("bad_report",
                       fmt::format("only {} may report `{}`", who, report_name(kind)));
  };
  made_ |= 1U << kind;
  for (const double value : values) run_.absorb(std::bit_cast<std::uint64_t>(value));
  if (kind == LAGLAB_CHECKSUM) {
    compare_checksum({whole(v[0]), static_cast<std::uint32_t>(whole(v[1])), speaker.address});
  } else if (kind == LAGLAB_RAN) {
    require(is_server || v[0] == speaker.address, "the server, or a peer of itself,");
    ran(static_cast<int>(v[0]), whole(v[1]), v[2] != 0, body_of(&v[3]));
  } else if (kind == LAGLAB_PLACED) {
    require(is_server, "the server");
    placed(whole(v[0]), static_cast<EntityId>(v[1]), body_of(&v[2]));
  } else {
    require(!is_server, "a client or a peer");
    if (meter_.client(speaker.address).subject.is_present()) report_of_client(speaker, kind, v);
  }
}

void Witness::report_of_client(const Speaker& speaker, int kind, const ReportValues& v) {
  ClientMeter& client = meter_.client(speaker.address);
  switch (kind) {
    case LAGLAB_PRESSED: return pressed(speaker, whole(v[0]));
    case LAGLAB_PREDICTED: return predicted(speaker, whole(v[0]), body_of(&v[1]));
    case LAGLAB_SHOWN: return client.inputs.shown(whole(v[0]));
    case LAGLAB_RECONCILED: return client.reconciled({whole(v[0]), {v[1], 0, 0}, v[2] != 0});
    case LAGLAB_TOOK: return took(speaker, whole(v[0]));
    case LAGLAB_DREW: return drew(v[0], static_cast<EntityId>(v[1]), body_of(&v[2]));
    case LAGLAB_FRAME: return framed(speaker.address, v[0] != 0, whole(v[1]));
    default: return client.measured_round_trip(Time{whole(v[0])});
  }
}

void Witness::pressed(const Speaker& speaker, InputNumber number) {
  Player& player = players_[speaker.address];
  ClientMeter& client = meter_.client(speaker.address);
  if (number == player.newest_pressed) return;
  // It has begun a new connection, and counts afresh.
  if (number < player.newest_pressed) {
    client.inputs.start_over();
    player.newest_predicted = -1;
  }
  player.newest_pressed = number;
  made_ |= 1U << LAGLAB_PRESSED;
  client.pressed(number, speaker.input);
}

void Witness::predicted(const Speaker& speaker, InputNumber number, ConstRow body) {
  Player& player = players_[speaker.address];
  if (number <= player.newest_predicted) return;
  if (number > player.newest_pressed) pressed(speaker, number);
  player.newest_predicted = number;
  meter_.client(speaker.address).predicted(number, body);
}

void Witness::ran(int client, InputNumber number, bool missed, ConstRow body) {
  ClientMeter& meter = meter_.client(client);
  InputNumber& newest = players_[client].newest_run;
  // An input that was pressed and then passed over in silence was missed as well.
  if (newest >= 0 && run_.is_measuring() && meter.subject.is_present()) {
    for (InputNumber each = std::max(newest + 1, number - setup_.span); each < number; ++each) {
      if (!meter.inputs.pressed_at(each)) continue;
      ++meter.subject.tally.inputs_due;
      ++meter.subject.tally.inputs_missed;
    }
  }
  newest = std::max(newest, number);
  ConstRow input = meter.inputs.pressed_row(number);
  if (input.empty()) input = unknown_input_;
  meter.inputs.ran({number, missed ? ConstRow{} : input, body, {}});
}

void Witness::took(const Speaker& speaker, Tick tick) {
  ClientMeter& client = meter_.client(speaker.address);
  Tick& newest = players_[speaker.address].newest_snapshot;
  if (tick <= newest) return;
  // After a restart, a tick that the new server cannot have reached is the old one's.
  if (!client.subject.is_of_old_server || run_.time_of(tick) <= run_.now) {
    client.snapshots.sent(tick, 0, 1);
    newest = tick;
  }
  client.snapshot_taken(tick, 0, speaker.datagram_bytes);
}

void Witness::placed(Tick tick, EntityId id, ConstRow body) {
  if (!is_tick_open_ || tick != newest_tick_) {
    close_tick();
    if (tick <= newest_tick_) {
      throw Misbehaviour(
          "time_went_backwards",
          fmt::format("it reported `placed` for tick {} after it had finished tick {}", tick,
                      newest_tick_));
    }
    if (const Tick due = run_.tick_rate.tick_at(run_.now - run_.server_origin);
        tick > due + setup_.span) {
      throw Misbehaviour("bad_report",
                         fmt::format("it reported `placed` for tick {} during tick {}; count ticks "
                                     "from the server's start, at the scenario's tick_rate",
                                     tick, due));
    }
    while (++newest_tick_ < tick) meter_.tick_ran(newest_tick_, no_bodies_);
    is_tick_open_ = true;
  }
  copy_row(body, world_.create(id));
}

void Witness::close_tick() {
  if (!std::exchange(is_tick_open_, false)) return;
  meter_.tick_ran(newest_tick_, world_);
  copy_row(no_bodies_.words(), world_.words());
}

void Witness::drew(double tick, EntityId id, ConstRow body) {
  if (!frame_.empty() && tick != frame_tick_) {
    throw Misbehaviour("bad_report", fmt::format("it drew ticks {} and {} in one call, but a frame "
                                                 "depicts one moment",
                                                 frame_tick_, tick));
  }
  const auto place = std::ranges::lower_bound(frame_, id, {}, &Pose::id);
  if (place != frame_.end() && place->id == id)
    throw Misbehaviour("bad_report", fmt::format("it drew body {} twice in one call", id));
  frame_tick_ = tick;
  frame_.insert(place, pose_of(id, setup_.schema.body(), body));
}

void Witness::close_frame(int client) {
  if (frame_.empty()) return;
  const RemoteFrame frame{from_seconds(frame_tick_ / run_.tick_rate.hertz()), frame_,
                          frame_tick_ > static_cast<double>(players_[client].newest_snapshot)};
  meter_.client(client).drew(nullptr, &frame);
  frame_.clear();
}

void Witness::framed(int client, bool stalled, Tick rolled_back) {
  if (rolled_back > 0) paces_[client].rolled_back(rolled_back);
  paces_[client].framed({.stalled = stalled});
  if (!stalled && (made_ & 1U << LAGLAB_TOOK) == 0) meter_.client(client).recovery.heard(run_.now);
}

std::string Witness::name_of(Address node) const {
  return node == LAGLAB_SERVER ? "the server" : scenario_.clients[node].name;
}

void Witness::compare_checksum(const Checksum& checksum) {
  Checksum& first = checksums_[checksum.tick];
  const bool is_server = checksum.from == LAGLAB_SERVER;
  if (has_desynced_ || (!is_server && meter_.client(checksum.from).subject.is_of_old_server))
    return;
  if (first.tick < checksum.tick) first = checksum;
  if (first.tick != checksum.tick || first.hash == checksum.hash) return;
  has_desynced_ = true;
  run_.diverge(is_server ? "" : name_of(checksum.from),
               {"desync", checksum.tick, "",
                fmt::format("{} has the checksum {:08x}, but {} had {:08x}", name_of(checksum.from),
                            checksum.hash, name_of(first.from), first.hash)});
}

void Witness::end_call(Address speaker) {
  speaker == LAGLAB_SERVER ? close_tick() : close_frame(speaker);
}

void Witness::server_started() {
  newest_tick_ = -1;
  std::ranges::fill(checksums_, Checksum{});
  for (Player& player : players_) player.newest_run = player.newest_snapshot = -1;
}

void Witness::finish(bool halted) {
  const bool can_tell = !halted && (made_ & (1U << LAGLAB_TOOK | 1U << LAGLAB_FRAME)) != 0;
  for (PaceMeter& pace : paces_) pace.finish();
  for (int index = 0; index < std::ssize(players_); ++index) {
    Subject& subject = meter_.client(index).subject;
    if (!can_tell || subject.is_spectator) subject.has_played = true;
  }
}

}  // namespace laglab::foreign
