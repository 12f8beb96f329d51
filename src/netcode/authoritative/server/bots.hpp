// The players that the server itself puts in slots that no client holds.
#pragma once

#include <memory>
#include <vector>

#include "netcode/authoritative/server/match.hpp"
#include "netcode/authoritative/server/scene.hpp"

namespace laglab {

/// A bot sees the last snapshot, as a client with no latency would.
class Bots {
 public:
  Bots(const RoomContext& context, Match& match);

  /// The slot has no body. Nothing happens if the room has no bots.
  void fill(Slot slot);
  void evict(Slot slot);

  void look(Scene& scene);
  /// Makes and runs each one's input for this tick.
  void play();

 private:
  struct Bot {
    std::unique_ptr<Script> script;
    Tick began = 0;
    std::vector<EntityId> visible;
    std::vector<Pose> others;
  };

  const RoomContext& context_;
  Match& match_;
  /// By slot; empty if the room has no bots.
  std::vector<Bot> bots_;
  Tick seen_ = 0;
  std::vector<Word> input_;
};

}  // namespace laglab
