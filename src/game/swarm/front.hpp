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
  ~Front();

  void add(EntityId id, Slot owner, ConstRow unit);
  std::optional<EntityId> enemy_near(Slot owner, ConstRow unit) const;

 private:
  /// The first unit to be added, and the first of any other owner: one of them is anybody's enemy
  /// if the cell holds one. No unit has the id 0.
  struct Cell {
    Slot owner = 0;
    EntityId first = 0;
    EntityId rival = 0;
  };

  struct Cells {
    std::vector<Cell> all;
    /// So that clearing takes no longer on a large map.
    std::vector<std::size_t> used;
  };

  static Cells& cells_of_thread();

  /// The map has a border of empty cells, so every cell on it has eight neighbours.
  std::size_t index_of(ConstRow unit) const {
    const auto line = [&](Word at) { return std::clamp(at, 0, side_) / cell_side + 1; };
    return line(unit[unit_field::y]) * width_ + line(unit[unit_field::x]);
  }

  Word side_;
  std::size_t width_;
  Cells& cells_;
};

}  // namespace laglab::swarm
