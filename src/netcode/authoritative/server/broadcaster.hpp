// Tells each client of the world: a snapshot of what it can see, and the events there.
#pragma once

#include <span>
#include <vector>

#include "netcode/authoritative/server/context.hpp"
#include "netcode/authoritative/server/session.hpp"

namespace laglab {

class Broadcaster {
 public:
  explicit Broadcaster(const RoomContext& context);

  /// Begins a round of snapshots. `world` and `news` last until the last `tell`.
  void capture(Tick tick, const World& world, std::span<const GameEvent> news);
  /// The session's connection is confirmed, and it has a body unless it is a spectator's.
  void tell(Session& session);

  Scene& scene() { return scene_; }

 private:
  void queue_news(const Session& session);
  void send_snapshot(Session& session);
  void send_events(const Session& session);

  const RoomContext& context_;
  const RoomFormat& format_;
  Scene scene_;
  const World* world_ = nullptr;
  std::span<const GameEvent> news_;
  /// Lists through `news_`, one for each shooter, so that a large room's clients need not each
  /// look at every event. -1 ends a list.
  std::vector<int> last_news_of_;
  std::vector<int> earlier_news_;
  std::vector<int> chosen_news_;
  std::vector<Word> own_;
  ViewCodec codec_;
  BitWriter writer_;
};

}  // namespace laglab
