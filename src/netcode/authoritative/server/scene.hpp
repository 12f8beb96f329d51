// The world as other players see it at one snapshot, and who is near enough to be told of what.
#pragma once

#include <vector>

#include "game/pose.hpp"
#include "netcode/authoritative/view.hpp"

namespace laglab {

class Scene {
 public:
  explicit Scene(const RoomFormat& format);
  Scene(const Scene&) = delete;

  /// Projects every entity, once for all clients.
  void capture(Tick tick, const World& world);

  Tick tick() const { return tick_; }
  ConstRow row(EntityId id) const { return {entries_[id] + 1, entries_[id + 1]}; }
  bool has_position(EntityId id) const { return format_.seen(id).schema().has_position(); }
  Pose pose(EntityId id) const { return pose_of(id, format_.seen(id).schema(), row(id)); }

  /// Brings `visible`, the ids that `viewer` is told of, up to date. They are in order, and leave
  /// out its own. With `no_slot`, or with no interest management, that is everything.
  void update_visible(Slot viewer, std::vector<EntityId>& visible);

  /// Adds these entities to `view`.
  void show(std::span<const EntityId> ids, View& view) const;

 private:
  struct Placed {
    /// The cell's row and then its column, so that cells side by side are neighbours in order.
    std::int64_t cell;
    EntityId id;
    double x;
    double y;
  };

  std::int64_t cell_of(Vec3 position) const;
  void find_near(Vec3 eye, std::vector<EntityId>& visible);

  const RoomFormat& format_;
  Tick tick_ = 0;
  /// Every entity, existing or not; and each one's entry in it, then the end.
  View everything_;
  std::vector<const Word*> entries_;
  std::vector<EntityId> existing_;
  std::vector<Placed> placed_;
  std::vector<EntityId> placeless_;
  /// Scratch space by id, all 0 between calls. Bits come out in order, which spares a sort.
  std::vector<std::uint8_t> in_sight_;
  std::vector<std::uint64_t> found_;
};

}  // namespace laglab
