#include "netcode/authoritative/server/broadcaster.hpp"

#include <algorithm>

namespace laglab {

Broadcaster::Broadcaster(const RoomContext& context)
    : context_(context),
      format_(context.format),
      scene_(format_),
      own_(format_.own.width()),
      codec_(format_) {}

void Broadcaster::capture(Tick tick, const World& world, std::span<const GameEvent> news) {
  scene_.capture(tick, world);
  world_ = &world;
  news_ = news;
  if (news.empty()) return;
  last_news_of_.assign(format_.schema.slots(), -1);
  earlier_news_.clear();
  for (const GameEvent& event : news) {
    const auto index = static_cast<int>(earlier_news_.size());
    earlier_news_.push_back(last_news_of_[event.shooter]);
    last_news_of_[event.shooter] = index;
  }
}

void Broadcaster::tell(Session& session) {
  Connection& connection = *session.connection;
  scene_.update_visible(session.slot, connection.visible);
  if (!news_.empty()) queue_news(session);
  const Time now = format_.tick_rate.time_of(scene_.tick());
  if (format_.settings.backoff && !connection.backoff.allows(now)) return;
  send_snapshot(session);
  if (!connection.events.is_empty()) send_events(session);
}

void Broadcaster::queue_news(const Session& session) {
  chosen_news_.clear();
  const auto choose = [&](EntityId shooter) {
    if (shooter < 0 || shooter >= format_.schema.slots()) return;
    for (int index = last_news_of_[shooter]; index >= 0; index = earlier_news_[index]) {
      chosen_news_.push_back(index);
    }
  };
  choose(session.slot);
  for (const EntityId id : session.connection->visible) choose(id);
  std::ranges::sort(chosen_news_);
  for (const int index : chosen_news_) {
    session.connection->events.add(news_[index]);
    context_.observer.event_sent(session.address, news_[index]);
  }
}

void Broadcaster::send_snapshot(Session& session) {
  Connection& connection = *session.connection;
  if (session.slot == no_slot) {
    std::ranges::fill(own_, 0);
  } else {
    format_.own.project(world_->row(session.slot), own_);
  }
  View& view = connection.snapshots.prepare(scene_.tick());
  if (format_.settings.budget > 0) {
    connection.budget.compose(
        {format_, scene_, session.slot, own_, connection.visible, connection.snapshots.baseline()},
        codec_, view);
  } else {
    copy_row(own_, view.start(format_));
    scene_.show(connection.visible, view);
  }

  SnapshotHeader header{.tick = scene_.tick(), .acked = session.inputs.acked()};
  session.inputs.give_receipts(header);
  begin_message(writer_, MessageKind::play);
  connection.snapshots.write(writer_, codec_, header, session.inputs.last_missed());
  const int datagrams = connection.channel.send(context_.sender, session.address, writer_);
  context_.observer.snapshot_sent(session.address, header.tick, view.hash(), datagrams);
  context_.observer.showed(session.address, header.tick, connection.visible);
}

void Broadcaster::send_events(const Session& session) {
  Connection& connection = *session.connection;
  begin_message(writer_, MessageKind::aside);
  const std::int64_t end = connection.events.write(writer_, std::max(format_.mtu, safe_mtu));
  connection.channel.send(context_.sender, session.address, writer_);
  if (!format_.settings.resend_events) connection.events.acknowledge(end);
}

}  // namespace laglab
