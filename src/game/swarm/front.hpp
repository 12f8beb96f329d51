// Who stands where for the length of one tick, so that a unit finds an enemy in constant time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "game/swarm/fields.hpp"

namespace laglab::swarm {

/// A thread has one at a time: they share their cells, so that a tick allocates nothing.
class Front {
 public:
  /// A unit can strike into its own cell and the eight round it.
  static constexpr Word cell_side = 2 * steps_per_metre;

  /// `side` is the map's.
  explicit Front(Word side);
  Front(const Front&) = delete;
  Front& operator=(const Front&) = delete;

  /// In falling order of id. It has no branch, since where units stand cannot be foreseen.
  void add(EntityId id, Slot owner, ConstRow unit) {
    Cell& cell = cells_[index_of(unit)];
    const EntityId rival = cell.enemy_of(owner, stamp_);
    cell = {stamp_, owner, id, rival};
  }

  std::optional<EntityId> enemy_near(Slot owner, ConstRow unit) const;

 private:
  /// The unit with the lowest id, and the lowest of any other owner: one of them is anybody's enemy
  /// if the cell holds one. No unit has the id 0.
  struct Cell {
    /// It is empty to every Front but the one with this stamp, so nothing needs clearing.
    std::uint32_t stamp = 0;
    Slot owner = 0;
    EntityId first = 0;
    EntityId rival = 0;

    EntityId enemy_of(Slot asker, std::uint32_t present) const {
      const EntityId own_mask = -static_cast<EntityId>(owner == asker);
      return ((rival & own_mask) | (first & ~own_mask)) & -static_cast<EntityId>(stamp == present);
    }
  };

  /// The map has a border of empty cells, so every cell on it has eight neighbours.
  std::size_t index_of(ConstRow unit) const {
    const auto line = [&](Word at) {
      return static_cast<std::size_t>(std::min(std::max(at, 0), side_)) / cell_side + 1;
    };
    return line(unit[unit_field::y]) * width_ + line(unit[unit_field::x]);
  }

  Word side_;
  std::size_t width_;
  Cell* cells_;
  std::uint32_t stamp_;
};

}  // namespace laglab::swarm
