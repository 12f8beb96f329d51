// The world as other players see it at one snapshot, and who is near enough to be told of what.
#pragma once

#include <vector>

#include "game/pose.hpp"
#include "netcode/authoritative/room_format.hpp"

namespace laglab {

class Scene {
 public:
  explicit Scene(const RoomFormat& format);

  /// Projects every entity, once for all clients.
  void capture(Tick tick, const World& world);

  Tick tick() const { return tick_; }
  ConstRow row(EntityId id) const { return {&words_[offsets_[id]], format_.seen(id).width()}; }
  bool has_position(EntityId id) const { return format_.seen(id).schema().has_position(); }
  Pose pose(EntityId id) const {
    const Schema& schema = format_.seen(id).schema();
    return {id, schema.life(row(id)), schema.position(row(id))};
  }

  /// Brings `visible`, the ids that `viewer` is told of, up to date. They are in order, and leave
  /// out its own. With `no_slot`, or with no interest management, that is everything.
  void update_visible(Slot viewer, std::vector<EntityId>& visible);

 private:
  struct Placed {
    /// The cell's row and then its column, so that cells side by side are neighbours in order.
    std::int64_t cell;
    EntityId id;
    double x;
    double y;
  };

  std::int64_t cell_of(Vec3 position) const;

  const RoomFormat& format_;
  Tick tick_ = 0;
  std::vector<std::size_t> offsets_;
  std::vector<Word> words_;
  std::vector<EntityId> existing_;
  std::vector<Placed> placed_;
  std::vector<EntityId> placeless_;
  std::vector<EntityId> found_;
};

}  // namespace laglab
